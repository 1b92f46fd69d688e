package dev.parallax.notifier.channel;

import java.time.Duration;

/** The way to one receiver. */
public interface Channel {
    Duration TIME_LIMIT = Duration.ofSeconds(15);

    /** Makes exactly one attempt, within {@link #TIME_LIMIT}. */
    Attempt send(Alert alert) throws InterruptedException;

    /** The least time between the starts of two attempts. */
    default Duration pace() {
        return Duration.ZERO;
    }
}
