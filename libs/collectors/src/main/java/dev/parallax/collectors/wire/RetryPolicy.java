package dev.parallax.collectors.wire;

import java.time.Duration;

/**
 * How hard to try for one reply.
 *
 * @param timeout for all transmissions together
 * @param urgent whether it goes before routine queries that wait for the same budget
 */
public record RetryPolicy(Duration timeout, int transmissions, boolean urgent) {
    private static final int TRANSMISSIONS = 3;

    public static RetryPolicy routine(Duration timeout) {
        return new RetryPolicy(timeout, TRANSMISSIONS, false);
    }

    public static RetryPolicy urgent(Duration timeout) {
        return new RetryPolicy(timeout, TRANSMISSIONS, true);
    }

    /** A single transmission, for when a loss is itself of interest or another server can be asked. */
    public static RetryPolicy once(Duration timeout) {
        return new RetryPolicy(timeout, 1, true);
    }

    /** When the next thing is due after so many transmissions: another one, or giving up. Each wait is longer. */
    long nanosAfter(int sent) {
        return timeout.toNanos() * sent * (sent + 3L) / (transmissions * (transmissions + 3L));
    }
}
