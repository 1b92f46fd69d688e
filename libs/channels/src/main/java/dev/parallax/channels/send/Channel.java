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

    /** A channel to each of the receiver's servers alone, so that a test can show which of them is away. */
    default List<Channel> replicas() {
        return List.of(this);
    }

    /** A channel that people read, so that a burst of alerts is better sent as one message. */
    interface Digesting extends Channel {
        /** As {@link #send}, for alerts about as many different incidents. */
        Attempt sendDigest(List<Alert> alerts) throws InterruptedException;
    }

    /** A channel whose receiver expires alerts, so that each incident's last alert must be sent again and again. */
    interface Repeating extends Channel {
        Duration PERIOD = Duration.ofSeconds(30);
        Duration RESOLVED_FOR = Duration.ofMinutes(5);
    }
}
