package dev.parallax.engine.incident;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The wait of a fault that may pass by itself. Meanwhile its incident is {@code info}, and publishes no event.
 *
 * @param since when the fault, or one that it took over from, was first seen
 * @param blips when it began before, within the flap window, and ended without an alert
 * @param recoveredAt when it last recovered from an alert, if that was within the flap window
 */
public record Settling(
        Instant since, List<Instant> blips, @Nullable Instant recoveredAt) {
    /** So many returns within the flap window are a fault, however short each one is. */
    private static final int BLIPS_THAT_FLAP = 4;

    static Settling first(Instant since) {
        return new Settling(since, List.of(), null);
    }

    /** The wait of a fault that is back soon after its incident closed. */
    static Settling after(OpenIncident closed, Instant since, Duration flapWindow) {
        Settling before = closed.tracking().settling();
        if (before == null) {
            return new Settling(since, List.of(), closed.incident().updatedAt());
        }
        Instant windowStart = since.minus(flapWindow);
        return new Settling(
                since,
                Stream.concat(before.blips.stream(), Stream.of(before.since))
                        .filter(windowStart::isBefore)
                        .toList(),
                before.recoveredAt != null && windowStart.isBefore(before.recoveredAt) ? before.recoveredAt : null);
    }

    boolean isOneBlipTooMany() {
        return blips.size() + 1 >= BLIPS_THAT_FLAP;
    }

    /** When the fault went, or first came, in the run that makes its alert a flapping one. Null if there is no such run. */
    @Nullable
    Instant flapsSince() {
        return isOneBlipTooMany() ? blips.get(blips.size() - 1) : recoveredAt;
    }
}
