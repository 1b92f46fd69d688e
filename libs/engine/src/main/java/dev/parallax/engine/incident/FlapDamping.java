package dev.parallax.engine.incident;

import com.google.common.collect.Comparators;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How long a fault that comes and goes must stay away before its incident closes.
 *
 * @param awaySince null while it is there
 */
public record FlapDamping(Duration patience, @Nullable Instant awaySince) {
    private static final Duration LEAST_PATIENCE = Duration.ofMinutes(1);
    private static final int PAUSES_WAITED = 3;

    /** For a fault that is back now: a few times as long as it has stayed away. */
    static FlapDamping afterPause(@Nullable FlapDamping before, Instant awaySince, Instant now, Duration window) {
        Duration needed = Duration.between(awaySince, now).multipliedBy(PAUSES_WAITED);
        return new FlapDamping(
                Comparators.min(window, Comparators.max(needed, before == null ? LEAST_PATIENCE : before.patience)),
                null);
    }

    Optional<Instant> closesAt() {
        return Optional.ofNullable(awaySince).map(since -> since.plus(patience));
    }
}
