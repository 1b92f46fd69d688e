package dev.parallax.core.event;

import com.fasterxml.jackson.databind.JsonNode;
import dev.parallax.core.fact.Report;
import dev.parallax.core.json.Json;
import dev.parallax.core.watch.Target;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A Kafka topic and the events on it, each written as {@code {"schema": 1, "data": ...}}.
 *
 * @param compacted whether only the last record of each key is kept
 * @param retention null for no limit
 */
public record Topic<T>(
        String name,
        Class<T> type,
        boolean compacted,
        @Nullable Duration retention) {
    /** Goes up only for a change that older readers could misread. Added fields and kinds keep it. */
    public static final int SCHEMA = 1;

    public static final Topic<Target> TARGETS = new Topic<>("parallax.targets", Target.class, true, null);
    public static final Topic<Observations> OBSERVATIONS =
            new Topic<>("parallax.observations", Observations.class, false, Duration.ofHours(6));
    /** What is still watched is sent again far sooner, so the retention removes only the keys that are gone. */
    public static final Topic<Report> FACTS = new Topic<>("parallax.facts", Report.class, true, Duration.ofDays(7));

    public static final Topic<Request> REQUESTS =
            new Topic<>("parallax.requests", Request.class, false, Duration.ofMinutes(10));
    public static final Topic<IncidentEvent> INCIDENTS =
            new Topic<>("parallax.incidents", IncidentEvent.class, false, Duration.ofDays(7));
    public static final Topic<DeliveryEvent> DELIVERIES =
            new Topic<>("parallax.deliveries", DeliveryEvent.class, false, Duration.ofDays(7));
    public static final Topic<Silence> SILENCES = new Topic<>("parallax.silences", Silence.class, true, null);
    public static final Topic<Liveness> LIVENESS =
            new Topic<>("parallax.liveness", Liveness.class, false, Duration.ofMinutes(10));
    public static final Topic<DeadLetter> DEAD_LETTERS =
            new Topic<>("parallax.dead-letters", DeadLetter.class, false, Duration.ofDays(7));
    public static final List<Topic<?>> ALL =
            List.of(TARGETS, OBSERVATIONS, FACTS, REQUESTS, INCIDENTS, DELIVERIES, SILENCES, LIVENESS, DEAD_LETTERS);

    private record Envelope(int schema, Object data) {}

    public String encode(T event) {
        return Json.write(new Envelope(SCHEMA, Objects.requireNonNull(event)));
    }

    /** Reads one record's value, or throws an {@link IllegalArgumentException} that says why it cannot. */
    public T decode(String value) {
        return read(value).orElseThrow(() -> new IllegalArgumentException("only a newer version can read this event"));
    }

    /** As {@link #decode}, but empty for a sound event that means nothing without an enum value of a newer version. */
    public Optional<T> read(String value) {
        JsonNode envelope = Json.read(value, JsonNode.class);
        if (envelope.path("schema").asInt() != SCHEMA || !envelope.path("data").isObject()) {
            throw new IllegalArgumentException("not an event of schema " + SCHEMA);
        }
        try {
            return Optional.of(Json.convert(envelope.path("data"), type));
        } catch (IllegalArgumentException e) {
            // The tolerant reader copies each record, so it is spared the events that need no tolerance.
            return UnknownValues.read(envelope.path("data"), type);
        }
    }
}
