package dev.parallax.localfleet;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import org.awaitility.core.ConditionFactory;

/** Awaitility's own ten seconds are too few on a busy machine. */
public final class Waiting {
    private Waiting() {}

    public static ConditionFactory patiently() {
        return await().atMost(Duration.ofMinutes(1));
    }
}
