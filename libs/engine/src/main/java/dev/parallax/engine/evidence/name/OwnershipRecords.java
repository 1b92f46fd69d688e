package dev.parallax.engine.evidence.name;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.dns.Suffixes;
import dev.parallax.core.fact.Observation;
import dev.parallax.engine.evidence.cluster.ControllerEvidence;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The TXT records by which one external-dns marks a name as its own. */
public record OwnershipRecords(ControllerEvidence controller, NameEvidence name) {
    private static final String TYPE = "%{record_type}";
    private static final Pattern OWNER = Pattern.compile("heritage=external-dns,.*external-dns/owner=([^,\"]*)");
    private static final Pattern HOST = Pattern.compile("([a-z0-9_*-]{1,63}\\.)+[a-z0-9-]{1,63}");

    /** One record, and whose it is. */
    public record Mark(Name at, String owner) {}

    /** One for each controller with a TXT registry that manages the name. */
    public static List<OwnershipRecords> of(NameEvidence name) {
        return name.desiredRecords().all().stream()
                .map(DesiredRecords.DesiredRecord::cluster)
                .distinct()
                .flatMap(cluster -> cluster.controllers().stream())
                .filter(one -> one.isExternalDns()
                        && one.manages(name)
                        && one.controller().value("registry").orElse("txt").equals("txt"))
                .filter(one -> one.controller()
                        .value("txt-encrypt-enabled")
                        .filter("true"::equals)
                        .isEmpty())
                .filter(one -> Stream.of("registry", "txt-owner-id", "txt-prefix", "txt-suffix")
                        .allMatch(one.controller()::knows))
                .map(one -> new OwnershipRecords(one, name))
                .toList();
    }

    public String ownId() {
        return controller.controller().value("txt-owner-id").orElse("default");
    }

    /** In the current format for each type that the record may have, then in the legacy one. */
    public List<Question> questions() {
        return Stream.of("cname", "a", "aaaa", "")
                .map(this::markName)
                .distinct()
                .filter(text -> HOST.matcher(text).matches() && text.length() <= Name.LONGEST)
                .map(Name::of)
                // At a domain's apex, the marker would make it a name in somebody else's domain.
                .filter(mark -> mark.isWithin(Suffixes.registeredDomain(name.name())))
                .map(mark -> new Question(mark, RecordType.TXT))
                .toList();
    }

    /** Those that hand a record over, whichever format the controller reads. An alias counts as a CNAME until 0.22. */
    public List<Question> questionsFor(Outcome record) {
        boolean alias = !record.chain().isEmpty()
                || name.holdings(name.name()).stream()
                        .anyMatch(holding -> !holding.aliasTargets().isEmpty());
        List<String> types = !record.chain().isEmpty()
                ? List.of("cname")
                : alias ? List.of("cname", "a") : List.of(name.type().name().toLowerCase(Locale.ROOT));
        return questions().stream()
                .filter(mark ->
                        types.stream().map(this::markName).anyMatch(mark.name().text()::equals))
                .toList();
    }

    private String markName(String type) {
        String prefix = controller.controller().value("txt-prefix").orElse("");
        String suffix = controller.controller().value("txt-suffix").orElse("");
        String first = name.name().labels().get(0);
        String label = first.equals("*")
                ? controller.controller().value("txt-wildcard-replacement").orElse(first)
                : first;
        String marker = type.isEmpty() || (prefix + suffix).contains(TYPE) ? "" : type + "-";
        return ((prefix + marker + label + suffix).replace(TYPE, type) + "."
                        + name.name().parent())
                .toLowerCase(Locale.ROOT);
    }

    /** Empty unless each of the names has been answered or denied. */
    public Optional<List<Mark>> marks() {
        List<Mark> marks = new ArrayList<>();
        for (Question question : questions()) {
            Optional<Outcome> outcome = name.evidence()
                    .trusted(
                            name.question(),
                            Observation.class,
                            Observation.key(controller.cluster().name(), question))
                    .map(seen -> seen.fact().outcome());
            if (outcome.filter(reply -> reply instanceof Outcome.Answer || reply instanceof Outcome.Denial)
                    .isEmpty()) {
                return Optional.empty();
            }
            outcome.get().values().stream()
                    .map(OWNER::matcher)
                    .filter(Matcher::find)
                    .forEach(owner -> marks.add(new Mark(question.name(), owner.group(1))));
        }
        return Optional.of(marks);
    }
}
