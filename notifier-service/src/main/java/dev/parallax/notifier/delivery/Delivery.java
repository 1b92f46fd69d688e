package dev.parallax.notifier.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.parallax.core.event.IncidentEvent;
import dev.parallax.notifier.channel.Alert;
import java.time.Instant;
import java.util.UUID;

/**
 * An event on its way to a receiver, as claimed for one attempt.
 *
 * @param informed whether an earlier alert about the incident reached the receiver
 * @param claim counts this delivery's claims, and so tells this one from any later one
 */
record Delivery(UUID id, String receiver, IncidentEvent event, boolean informed, int claim, Instant queuedAt) {
    static UUID idOf(IncidentEvent event, String receiver) {
        return UUID.nameUUIDFromBytes((event.id() + "/" + receiver).getBytes(UTF_8));
    }

    /** To a receiver that has not heard of the incident, an update is its opening. */
    Alert alert() {
        boolean isNews = !informed && event.type() == IncidentEvent.Type.UPDATED;
        return new Alert(id, isNews ? IncidentEvent.Type.OPENED : event.type(), event.timestamp(), event.incident());
    }

    boolean closesWhatWasNeverOpened() {
        return !informed && event.type() == IncidentEvent.Type.RESOLVED;
    }
}
