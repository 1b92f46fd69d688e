package dev.parallax.notifier.channel;

import java.time.Duration;

/** How one try to send an alert ended. A reason holds no part of the receiver's URL or secret. */
public sealed interface Attempt {
    record Delivered() implements Attempt {}

    /**
     * Another attempt may succeed.
     *
     * @param pause how long the receiver asked to be left alone; zero if it did not say
     */
    record RetryAfter(Duration pause, String reason) implements Attempt {}

    /** The same request would be refused again. */
    record Rejected(String reason) implements Attempt {}
}
