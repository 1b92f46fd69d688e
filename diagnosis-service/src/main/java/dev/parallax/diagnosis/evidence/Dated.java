package dev.parallax.diagnosis.evidence;

import dev.parallax.core.fact.Fact;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The latest fact of one key, with its times.
 *
 * @param observedAt by the probe's clock
 * @param receivedAt by diagnosis's clock, as are the rest
 * @param requestedAt when the latest request was issued that this fact, or one that it replaced, answered
 * @param since when its {@link Fact#gist} was first received
 * @param changeSeen whether another gist came before, so that {@code since} is the time of a change
 */
public record Dated<T extends Fact>(
        T fact,
        Instant observedAt,
        Instant receivedAt,
        @Nullable Instant requestedAt,
        Instant since,
        boolean changeSeen) {

    /** Whether it was collected for a request from that moment or later. No probe's clock plays a part. */
    public boolean isFreshSince(Instant moment) {
        return requestedAt != null && !requestedAt.isBefore(moment);
    }
}
