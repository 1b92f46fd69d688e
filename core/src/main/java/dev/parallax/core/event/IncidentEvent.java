package dev.parallax.core.event;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.parallax.core.incident.Incident;
import java.time.Instant;
import java.util.Locale;
import java.util.UUID;

/**
 * A change that people may be told of.
 *
 * @param id the same however often the event is published
 * @param sequence counts an incident's events from 1
 */
public record IncidentEvent(UUID id, int sequence, Type type, Instant timestamp, Incident incident) {
    public enum Type {
        OPENED,
        /** Its severity changed. */
        UPDATED,
        RESOLVED;

        @JsonValue
        public String word() {
            return "incident." + name().toLowerCase(Locale.ROOT);
        }
    }
}
