package dev.parallax.engine.incident;

import dev.parallax.core.incident.Finding;
import dev.parallax.core.incident.Incident;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The stored incidents, as far as a round needs them.
 *
 * @param lastClosed gives the latest incident of a cause, subject and scope that has none open
 * @param flapWindow a fault that is back within this long of its recovery is the same incident
 * @param settle how long a fault that may pass must last before it alerts
 */
public record StoredIncidents(
        List<OpenIncident> open,
        Function<Finding.Key, Optional<OpenIncident>> lastClosed,
        Duration flapWindow,
        Duration settle) {
    /** The incident to open again for a finding, if it has only just recovered. */
    Optional<OpenIncident> relapsed(Finding.Key key, Instant now) {
        return lastClosed
                .apply(key)
                .filter(closed -> closed.incident().resolution() == Incident.Resolution.RECOVERED
                        && closed.incident().updatedAt().plus(flapWindow).isAfter(now));
    }
}
