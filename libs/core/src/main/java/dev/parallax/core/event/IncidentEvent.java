package dev.parallax.core.event;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.parallax.core.dns.Name;
import dev.parallax.core.incident.Incident;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * A change that people may be told of.
 *
 * @param id the same however often the event is published
 * @param sequence counts an incident's events from 1
 * @param moreNames those beyond the incident's own list, for routes and silences, as far as a Kafka record holds them
 */
public record IncidentEvent(
        UUID id, int sequence, Type type, Instant timestamp, Incident incident, List<Name> moreNames) {
    public IncidentEvent(UUID id, int sequence, Type type, Instant timestamp, Incident incident) {
        this(id, sequence, type, timestamp, incident, List.of());
    }

    /** All of the incident's names that the event carries. */
    public List<Name> names() {
        return Stream.concat(incident.names().stream(), moreNames.stream()).toList();
    }

    public enum Type {
        /** For the first time, or again because it flaps. */
        OPENED,
        /** Its severity changed, or it reaches much further. */
        @JsonEnumDefaultValue
        UPDATED,
        /** Its names, vantages or labels changed. That is news only where routes and silences now decide otherwise. */
        SPREAD,
        ACKNOWLEDGED,
        RESOLVED;

        @JsonValue
        public String word() {
            return "incident." + name().toLowerCase(Locale.ROOT);
        }
    }
}
