package dev.parallax.e2e;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import org.awaitility.core.ConditionFactory;

/** Waits that only a fault exhausts, however slow the machine is. */
public final class Waiting {
    public static final Duration PATIENCE = Duration.ofMinutes(3);

    private Waiting() {}

    public static ConditionFactory patiently(String forWhat) {
        return await(forWhat).atMost(PATIENCE).pollInterval(Duration.ofMillis(100));
    }
}
