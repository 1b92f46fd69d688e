package dev.parallax.notifier.delivery;

import com.google.common.collect.Comparators;
import java.time.Duration;
import java.time.Instant;

/**
 * How many more messages people will read one by one: a token bucket. When more alerts wait, they make a digest.
 *
 * @param spentUntil when it is whole again
 */
record MessageBudget(Instant spentUntil) {
    static final int WHOLE = 12;
    /** One message is earned in this time, and a digest is followed by as long a pause, for the next to gather. */
    static final Duration REFILL = Duration.ofSeconds(10);

    long left(Instant now) {
        Duration owed = Comparators.max(Duration.ZERO, Duration.between(now, spentUntil));
        return Math.max(0, REFILL.multipliedBy(WHOLE).minus(owed).dividedBy(REFILL));
    }
}
