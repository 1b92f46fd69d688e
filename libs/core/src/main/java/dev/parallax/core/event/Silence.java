package dev.parallax.core.event;

import dev.parallax.core.config.Route;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Mutes the alerts of the incidents that match, which are still recorded. */
public record Silence(
        UUID id,
        Route.Match match,
        Instant createdAt,
        Instant until,
        @Nullable String reason) {}
