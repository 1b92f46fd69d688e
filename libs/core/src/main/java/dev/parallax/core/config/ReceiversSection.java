package dev.parallax.core.config;

import com.google.common.collect.Iterables;
import java.util.List;
import java.util.Optional;

/** Declares and reads {@code receivers}. */
final class ReceiversSection {
    private static final List<ReceiverType<?>> TYPES =
            List.of(new SlackType(), new WebhookType(), new PagerDutyType(), new AlertmanagerType());

    private static final ValueKey<Receiver, String> NAME = Key.of(
                    "name", Forms.NAME, Receiver::name, "Unique among the receivers. Routes refer to it.")
            .required("a name such as ops");
    static final TypedEntries<Receiver, ReceiverType<?>> ENTRIES =
            new TypedEntries<>("receiver", TYPES, words -> "one of " + String.join(", ", words), NAME, List.of());

    private ReceiversSection() {}

    /** {@code names} also gets the names of receivers with errors, so that routes to them add no more. */
    static List<Receiver> read(Setting section, UniqueNames names) {
        return section.items().stream()
                .flatMap(entry -> receiver(entry, names).stream())
                .toList();
    }

    private static Optional<Receiver> receiver(Setting entry, UniqueNames names) {
        if (!entry.isMapping()) {
            entry.error("expected 'key: value' pairs, as in {name: ops, type: slack, url: \"${SLACK_WEBHOOK_URL}\"}");
            return Optional.empty();
        }
        Optional<String> name = NAME.find(entry);
        name.ifPresent(given -> names.add(given, NAME.in(entry)));
        return ENTRIES.type().find(entry).flatMap(type -> {
            entry.hasKeys(Iterables.concat(List.of(NAME, ENTRIES.type()), type.keysOf(entry)));
            return type.read(name.orElse(""), entry);
        });
    }
}
