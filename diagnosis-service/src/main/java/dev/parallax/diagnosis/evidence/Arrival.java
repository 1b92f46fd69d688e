package dev.parallax.diagnosis.evidence;

import dev.parallax.core.fact.Report;
import java.time.Instant;

/**
 * A report as it came.
 *
 * @param loggedAt when Kafka took it, by the broker's clock, which a replay does not change
 */
public record Arrival(Report report, Instant loggedAt) {}
