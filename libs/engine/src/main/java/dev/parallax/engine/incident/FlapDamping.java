package dev.parallax.engine.incident;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.collect.Comparators;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How long a fault that comes and goes must stay away before its incident closes.
 *
 * @param awaySince null while the fault is present
 */
public record FlapDamping(
        @JsonProperty("patience") Duration mustStayAway,
        @Nullable Instant awaySince) {
    private static final Duration SHORTEST_WAIT = Duration.ofMinutes(1);
    private static final int PAUSES_WAITED = 3;

    /** The fault is back now. Next time it must stay away a few times as long as it just did. */
    static FlapDamping afterPause(@Nullable FlapDamping before, Instant awaySince, Instant now, Duration window) {
        Duration needed = Duration.between(awaySince, now).multipliedBy(PAUSES_WAITED);
        return new FlapDamping(
                Comparators.min(window, Comparators.max(needed, before == null ? SHORTEST_WAIT : before.mustStayAway)),
                null);
    }

    Optional<Instant> closesAt() {
        return Optional.ofNullable(awaySince).map(since -> since.plus(mustStayAway));
    }
}
