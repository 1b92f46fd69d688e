package dev.parallax.diagnosis.check;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;

/** Limits one replica's checks, each of which holds a thread and spends every vantage's query budget. */
final class CheckLimiter {
    static final int AT_ONCE = 8;
    static final int BURST = 30;
    static final Duration SPACING = Duration.ofSeconds(1);

    private final Clock clock;
    private int running;
    private int allowed = BURST;
    private Instant refilledAt;

    CheckLimiter(Clock clock) {
        this.clock = clock;
        this.refilledAt = clock.instant();
    }

    /** Throws {@link TooManyChecks} at once, or must be followed by {@link #leave}. */
    synchronized void enter() {
        Instant now = clock.instant();
        long earned = Duration.between(refilledAt, now).dividedBy(SPACING);
        allowed = (int) Math.min(BURST, allowed + Math.max(0, earned));
        refilledAt = refilledAt.plus(SPACING.multipliedBy(earned));
        if (running >= AT_ONCE) {
            throw new TooManyChecks(AT_ONCE + " checks are running, which is the limit; try again shortly", 2);
        } else if (allowed == 0) {
            throw new TooManyChecks(
                    "Checks are limited to one a second, after a burst of " + BURST + "; try again shortly",
                    SPACING.toSeconds());
        }
        allowed--;
        running++;
    }

    synchronized void leave() {
        running--;
    }
}
