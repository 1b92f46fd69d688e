package dev.parallax.core.fact;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A fact with its time.
 *
 * @param observedAt by the probe's clock
 * @param requestedAt if it was collected on request, when that was issued, by the clock of whoever asked
 * @param run drawn at random by each probe process, within which {@code observedAt} only goes forward; 0 if unknown
 */
public record Report(
        Fact fact, Instant observedAt, @Nullable Instant requestedAt, long run) {
    public Report(Fact fact, Instant observedAt, @Nullable Instant requestedAt) {
        this(fact, observedAt, requestedAt, 0);
    }
}
