package dev.parallax.channels.send;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.parallax.core.event.IncidentEvent;
import dev.parallax.core.incident.Incident;
import dev.parallax.core.json.Json;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One message for one receiver.
 *
 * @param id the same in every attempt
 * @param timestamp when the incident changed
 * @param receipt what the channel last asked to have kept about this incident
 */
public record Alert(
        UUID id,
        Kind kind,
        Instant timestamp,
        Incident incident,
        @Nullable String receipt) {
    public enum Kind {
        OPENED(IncidentEvent.Type.OPENED),
        UPDATED(IncidentEvent.Type.UPDATED),
        ACKNOWLEDGED(IncidentEvent.Type.ACKNOWLEDGED),
        REMINDER(IncidentEvent.Type.OPENED),
        RESOLVED(IncidentEvent.Type.RESOLVED);

        private final IncidentEvent.Type event;

        Kind(IncidentEvent.Type event) {
            this.event = event;
        }

        /** The change that it tells of. */
        public IncidentEvent.Type event() {
            return event;
        }

        /** Every receiver gets these. The others are for channels that take them. */
        public boolean isChange() {
            return this == OPENED || this == UPDATED || this == RESOLVED;
        }

        @JsonValue
        public String word() {
            return "incident." + name().toLowerCase(Locale.ROOT);
        }
    }

    public Alert as(Kind other) {
        return new Alert(id, other, timestamp, incident, receipt);
    }

    public Alert withReceipt(@Nullable String kept) {
        return new Alert(id, kind, timestamp, incident, kept);
    }

    /** Empty also if the receipt was left by another type of receiver that had the same name. */
    public <T> Optional<T> receiptAs(Class<T> form) {
        try {
            return Optional.ofNullable(receipt).map(json -> Json.read(json, form));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    public boolean closes() {
        return kind == Kind.RESOLVED;
    }
}
