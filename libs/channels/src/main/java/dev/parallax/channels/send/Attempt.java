package dev.parallax.channels.send;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How one try to send an alert ended. A reason holds no part of the receiver's URL or secret. */
public sealed interface Attempt {
    /**
     * The receiver has it.
     *
     * @param receipt comes back with the incident's later alerts; null keeps the one before
     */
    record Delivered(@Nullable String receipt) implements Attempt {
        public Delivered() {
            this(null);
        }
    }

    /**
     * Another attempt may succeed.
     *
     * @param pause how long the receiver asked to be left alone; zero if it did not say
     */
    record RetryAfter(Duration pause, String reason) implements Attempt {}

    /** The same request would be refused again. */
    record Rejected(String reason) implements Attempt {}

    /** Null if it was delivered. */
    default @Nullable String failure() {
        if (this instanceof RetryAfter again) {
            return again.reason();
        }
        return this instanceof Rejected rejected ? rejected.reason() : null;
    }
}
