package dev.parallax.channels.silence;

import dev.parallax.core.event.IncidentEvent;
import dev.parallax.core.event.Silence;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** The silences that are planned, in force or lately ended. A deleted one has its deletion as its end. */
public record Silences(List<Silence> all) {
    /** One that covers the whole incident and is in force now, or was at the time of a change that is read late. */
    public Optional<UUID> over(IncidentEvent event, Instant changedAt, Instant now) {
        return all.stream()
                .filter(silence -> silence.isInForce(now)
                        || (changedAt.isBefore(silence.until()) && !changedAt.isBefore(silence.start())))
                .filter(silence -> silence.match().coversAll(event.incident(), event.names()))
                .map(Silence::id)
                .findFirst();
    }

    public boolean isInForce(UUID id, Instant now) {
        return all.stream().anyMatch(silence -> silence.id().equals(id) && silence.isInForce(now));
    }

    public boolean isAnyInForce(Instant now) {
        return all.stream().anyMatch(silence -> silence.isInForce(now));
    }
}
