package dev.parallax.core.event;

import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Instant;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What became of one alert at one receiver.
 *
 * @param id the delivery's, which is also its {@code webhook-id}
 * @param detail why it failed, free of the receiver's URL and secrets
 * @param reminder whether it only said again that the incident is open; {@code alert} is then the opening
 */
public record DeliveryEvent(
        UUID id,
        UUID incident,
        IncidentEvent.Type alert,
        String receiver,
        Result result,
        int attempts,
        @Nullable String detail,
        Instant timestamp,
        boolean reminder) {
    public enum Result {
        DELIVERED,
        FAILED;

        @JsonValue
        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
