package dev.parallax.core.config;

import java.util.List;
import java.util.Optional;

/** The receiver {@code pagerduty}. */
final class PagerDutyType extends ReceiverType<Receiver.PagerDuty> {
    private static final ValueKey<Receiver.PagerDuty, Secret> ROUTING_KEY = Key.of(
                    "routing-key",
                    Forms.CREDENTIAL,
                    Receiver.PagerDuty::routingKey,
                    "The key of an Events API v2 integration.")
            .required("the integration key of an Events API v2 integration");
    private static final ValueKey<Receiver.PagerDuty, Secret> URL = Key.of(
                    "url", Forms.SECRET_URL, Receiver.PagerDuty::url, "For another region.")
            .alsoNamed("endpoint", "The same as url.")
            .orElse(Receiver.PagerDuty.STANDARD_URL);

    PagerDutyType() {
        super("pagerduty", Receiver.PagerDuty.class, List.of(ROUTING_KEY, URL));
    }

    @Override
    Optional<Receiver.PagerDuty> read(String name, Setting entry) {
        Secret api = URL.read(entry);
        return ROUTING_KEY.find(entry).map(key -> new Receiver.PagerDuty(name, key, api));
    }
}
