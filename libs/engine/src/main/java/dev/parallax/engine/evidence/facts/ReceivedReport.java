package dev.parallax.engine.evidence.facts;

import dev.parallax.core.fact.Report;
import java.time.Instant;

/**
 * A report as it came.
 *
 * @param loggedAt when Kafka took it, by the broker's clock, which a replay does not change
 */
public record ReceivedReport(Report report, Instant loggedAt) {}
