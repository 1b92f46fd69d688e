package dev.parallax.channels.send;

import java.time.Duration;
import java.util.List;

/** The way to one receiver. */
public interface Channel {
    Duration TIME_LIMIT = Duration.ofSeconds(15);

    /** Makes exactly one attempt, within {@link #TIME_LIMIT}. */
    Attempt send(Alert alert) throws InterruptedException;

    /** The least time between the starts of two attempts. */
    default Duration pace() {
        return Duration.ZERO;
    }

    default boolean takes(Alert.Kind kind) {
        return kind.isChange();
    }

    /** One that people read, so that a burst is better told in one message. */
    interface Digesting extends Channel {
        /** As {@link #send}, for alerts about as many different incidents. */
        Attempt sendDigest(List<Alert> alerts) throws InterruptedException;
    }

    /** One whose receiver forgets, and so must be told each incident's last alert over and over. */
    interface Repeating extends Channel {
        Duration PERIOD = Duration.ofSeconds(30);
        Duration RESOLVED_FOR = Duration.ofMinutes(5);
    }
}
