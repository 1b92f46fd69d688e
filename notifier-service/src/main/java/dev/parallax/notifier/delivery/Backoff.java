package dev.parallax.notifier.delivery;

import com.google.common.collect.Comparators;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** When to try again, for every channel. */
final class Backoff {
    static final Duration GIVE_UP_AFTER = Duration.ofHours(24);

    private static final Duration FIRST = Duration.ofSeconds(1);
    private static final Duration LONGEST = Duration.ofMinutes(1);
    private static final Duration LONGEST_PAUSE = Duration.ofHours(1);
    private static final int MOST_DOUBLINGS = 16;

    private Backoff() {}

    /** Doubles with each failure. Up to half is taken off at random, so that a burst does not return as one. */
    static Duration delay(int failures, Duration asked) {
        long step = Math.min(FIRST.toMillis() << Math.min(failures - 1, MOST_DOUBLINGS), LONGEST.toMillis());
        return Comparators.max(
                Duration.ofMillis(ThreadLocalRandom.current().nextLong(step / 2, step + 1)), pause(asked));
    }

    /** What the receiver asked for, within a limit: one wrong header must not mute it for good. */
    static Duration pause(Duration asked) {
        return Comparators.min(asked, LONGEST_PAUSE);
    }
}
