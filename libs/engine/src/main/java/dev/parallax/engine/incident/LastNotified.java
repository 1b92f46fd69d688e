package dev.parallax.engine.incident;

import dev.parallax.core.incident.Finding;
import dev.parallax.engine.rules.DiagnosedFault;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An incident as of its last alert, which decides whether a change is worth another alert.
 *
 * @param at when that alert was raised
 * @param names how many names it had then, counting those that {@link #catchingUp} adds
 * @param loweredAt when its severity last fell
 */
public record LastNotified(
        Instant at, int names, int vantages, @Nullable Instant loweredAt) {
    private static final int MANY_MORE_NAMES = 10;
    private static final int MANY_MORE_VANTAGES = 2;

    static LastNotified of(Finding finding, Instant at, @Nullable Instant loweredAt) {
        return new LastNotified(at, finding.names().size(), finding.vantages().size(), loweredAt);
    }

    /** Names are looked up in turn, so those that fail within two intervals of an alert count as part of that alert. */
    LastNotified catchingUp(DiagnosedFault found, Instant now) {
        return now.isAfter(at.plus(found.timeToShow()))
                ? this
                : new LastNotified(
                        at,
                        Math.max(names, found.finding().names().size()),
                        Math.max(vantages, found.finding().vantages().size()),
                        loweredAt);
    }

    boolean isFarExceededBy(Finding finding) {
        return finding.names().size() >= Math.max(2 * names, names + MANY_MORE_NAMES)
                || finding.vantages().size() >= Math.max(2 * vantages, vantages + MANY_MORE_VANTAGES);
    }

    boolean wasLoweredWithin(Duration window, Instant now) {
        return loweredAt != null && loweredAt.plus(window).isAfter(now);
    }
}
