package dev.parallax.core.fact;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A fact with its time.
 *
 * @param observedAt by the probe's clock
 * @param requestedAt if it was collected on request, when that was issued, by the clock of whoever asked
 */
public record Report(
        Fact fact, Instant observedAt, @Nullable Instant requestedAt) {}
