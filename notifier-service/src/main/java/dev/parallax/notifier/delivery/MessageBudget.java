package dev.parallax.notifier.delivery;

import com.google.common.collect.Comparators;
import java.time.Duration;
import java.time.Instant;

/**
 * How many more messages people will read one by one: a token bucket. When more alerts wait, they make a digest.
 *
 * @param fullAt when the bucket is full again
 */
record MessageBudget(Instant fullAt) {
    static final int CAPACITY = 12;
    /** One message is earned in this time, and a digest is followed by as long a pause, for the next to gather. */
    static final Duration REFILL = Duration.ofSeconds(10);

    long left(Instant now) {
        Duration owed = Comparators.max(Duration.ZERO, Duration.between(now, fullAt));
        return Math.max(0, REFILL.multipliedBy(CAPACITY).minus(owed).dividedBy(REFILL));
    }
}
