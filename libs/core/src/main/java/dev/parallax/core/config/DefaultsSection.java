package dev.parallax.core.config;

import dev.parallax.core.config.Configuration.Defaults;
import java.time.Duration;
import java.util.List;

/** Declares and reads {@code defaults}. */
final class DefaultsSection {
    private static final ValueKey<Defaults, Duration> INTERVAL = Key.of(
                    "interval", Forms.INTERVAL, Defaults::interval, "How often a target is looked up. At least 1s.")
            .orElse(Defaults.STANDARD.interval());
    private static final ValueKey<Defaults, Duration> TIMEOUT = Key.of(
                    "timeout",
                    Forms.POSITIVE_DURATION,
                    Defaults::timeout,
                    "The time for one lookup at one server, with its retries.")
            .orElse(Defaults.STANDARD.timeout());

    static final Form<Defaults> FORM = new KeySet<Defaults>("defaults", List.of(INTERVAL, TIMEOUT))
            .readBy(section -> new Defaults(INTERVAL.read(section), TIMEOUT.read(section)));

    private DefaultsSection() {}
}
