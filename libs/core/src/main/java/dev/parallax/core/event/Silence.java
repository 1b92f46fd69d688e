package dev.parallax.core.event;

import com.google.common.collect.Comparators;
import dev.parallax.core.config.Route;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Mutes the alerts of the incidents that it covers whole, which are still recorded.
 *
 * @param from null to start at once
 */
public record Silence(
        UUID id,
        Route.Match match,
        Instant createdAt,
        Instant until,
        @Nullable String reason,
        @Nullable Instant from,
        @Nullable String by) {
    public Silence(UUID id, Route.Match match, Instant createdAt, Instant until, @Nullable String reason) {
        this(id, match, createdAt, until, reason, null, null);
    }

    /** Never before it was made. */
    public Instant start() {
        return from == null ? createdAt : Comparators.max(from, createdAt);
    }

    /** One that starts at once is in force also by a clock that is behind its maker's. */
    public boolean isInForce(Instant now) {
        return now.isBefore(until) && (start().equals(createdAt) || !now.isBefore(start()));
    }

    /** The same, ended at this time unless it ends sooner. */
    public Silence endedAt(Instant end) {
        return new Silence(id, match, createdAt, Comparators.min(until, end), reason, from, by);
    }
}
