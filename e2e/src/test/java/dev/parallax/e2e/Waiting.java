package dev.parallax.e2e;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import org.awaitility.core.ConditionFactory;

/** Waits that only a fault exhausts, however slow the machine is. */
final class Waiting {
    static final Duration PATIENCE = Duration.ofMinutes(3);

    private Waiting() {}

    static ConditionFactory patiently(String forWhat) {
        return await(forWhat).atMost(PATIENCE).pollInterval(Duration.ofMillis(100));
    }
}
