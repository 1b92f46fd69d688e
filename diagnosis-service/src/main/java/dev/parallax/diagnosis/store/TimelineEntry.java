package dev.parallax.diagnosis.store;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.parallax.core.event.DeliveryEvent;
import dev.parallax.core.event.IncidentEvent;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One thing that happened to an incident.
 *
 * @param delivery set for that kind only
 */
public record TimelineEntry(
        Instant at,
        TimelineEntry.Kind kind,
        @Nullable String note,
        @Nullable DeliveryEvent delivery) {
    public enum Kind {
        OPENED,
        UPDATED,
        ACKNOWLEDGED,
        RESOLVED,
        /** A change that raised no alert. */
        NOTE,
        DELIVERY,
        SILENCED,
        UNSILENCED;

        static Kind of(IncidentEvent.@Nullable Type alert) {
            if (alert == null) {
                return NOTE;
            }
            return switch (alert) {
                case OPENED -> OPENED;
                case UPDATED -> UPDATED;
                case SPREAD -> NOTE;
                case ACKNOWLEDGED -> ACKNOWLEDGED;
                case RESOLVED -> RESOLVED;
            };
        }

        @JsonValue
        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
