package dev.parallax.diagnosis.silence;

import dev.parallax.core.config.Route;
import dev.parallax.diagnosis.http.JsonBody;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What someone asks to have muted.
 *
 * @param from null to start at once
 */
public record SilenceRequest(
        Route.Match match,
        @Nullable Instant from,
        Instant until,
        @Nullable String by,
        @Nullable String reason) implements JsonBody {
    /** The caller's name stands in for a missing {@code by}. */
    public SilenceRequest madeBy(@Nullable String caller) {
        return by == null || by.isBlank() ? new SilenceRequest(match, from, until, caller, reason) : this;
    }
}
