package dev.parallax.core.event;

import java.time.Duration;
import java.time.Instant;

/**
 * Diagnosis's word that it hears a probe through Kafka, and has just judged and committed.
 *
 * @param at by diagnosis's clock
 */
public record Liveness(Instant at) {
    public static final Duration PERIOD = Duration.ofSeconds(5);
}
