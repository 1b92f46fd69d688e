package dev.parallax.collectors.tasks;

import dev.parallax.collectors.provider.ApiPace;
import java.time.Duration;
import java.util.function.UnaryOperator;

/**
 * The pauses that collectors make on purpose, which tests shorten. Timeouts are in the configuration.
 *
 * @param recheckPause turns the lookup timeout into the time that name servers that disagree get to catch up
 */
public record CollectorPace(ApiPace apis, UnaryOperator<Duration> recheckPause) {
    public static final CollectorPace STANDARD = new CollectorPace(ApiPace.STANDARD, timeout -> timeout.dividedBy(2));
}
