package dev.parallax.core.config;

import dev.parallax.core.config.Configuration.Alerts;
import java.time.Duration;
import java.util.List;

/** Declares and reads {@code alerts}. */
final class AlertsSection {
    private static final Form<Duration> PERIOD_OR_OFF = Forms.DURATION
            .parsedBy(AlertsSection::periodOrOff)
            .withSchema(definitions -> SchemaDefinitions.anyOf(
                    Forms.DURATION.shape().schema(definitions), SchemaDefinitions.json("{'enum': ['off', false]}")));

    private static final ValueKey<Alerts, Duration> REMIND_EVERY = Key.of(
                    "remind-every",
                    PERIOD_OR_OFF,
                    Alerts::remindEvery,
                    "The time between reminders. At least 1s; off or 0s sends none. YAML 1.1 tools take off for false.")
            .orElse(Alerts.STANDARD.remindEvery());
    private static final ValueKey<Alerts, Secret> HEARTBEAT_URL = Key.of(
            "heartbeat-url", Forms.SECRET_URL, Alerts::heartbeatUrl, "Called while the whole pipeline is alive.");
    private static final ValueKey<Alerts, Duration> HEARTBEAT_EVERY = Key.of(
                    "heartbeat-every",
                    Forms.INTERVAL,
                    (Alerts alerts) -> alerts.heartbeatUrl() == null ? null : alerts.heartbeatEvery(),
                    "The least time between two calls. At least 1s.")
            .orElse(Alerts.STANDARD.heartbeatEvery());

    static final Form<Alerts> FORM = new KeySet<Alerts>("alerts", List.of(REMIND_EVERY, HEARTBEAT_URL, HEARTBEAT_EVERY))
            .readBy(section -> new Alerts(
                    REMIND_EVERY.read(section),
                    HEARTBEAT_URL.find(section).orElse(null),
                    HEARTBEAT_EVERY.read(section)));

    private AlertsSection() {}

    private static Duration periodOrOff(String text) {
        return text.strip().equalsIgnoreCase("off") || Durations.parse(text).isZero()
                ? Duration.ZERO
                : Durations.interval(text);
    }
}
