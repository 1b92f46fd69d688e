package dev.parallax.collectors.kubernetes;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Streams;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What all objects of the API have in common. */
final class ObjectFields {
    private ObjectFields() {}

    static String namespace(JsonNode object) {
        return object.at("/metadata/namespace").asText("");
    }

    static String name(JsonNode object) {
        return object.at("/metadata/name").asText("");
    }

    static String id(JsonNode object) {
        return namespace(object) + "/" + name(object);
    }

    static Instant created(JsonNode object) {
        return time(object.at("/metadata/creationTimestamp")).orElse(Instant.EPOCH);
    }

    /** The last write that managedFields records, of those that pass the test. */
    static Optional<Instant> written(JsonNode object, Predicate<JsonNode> entries) {
        return items(object.at("/metadata/managedFields"))
                .filter(entries)
                .flatMap(entry -> time(entry.path("time")).stream())
                .max(Comparator.naturalOrder());
    }

    static Optional<JsonNode> condition(JsonNode object, String type, String status) {
        return items(object.at("/status/conditions"))
                .filter(condition -> condition.path("type").asText().equals(type)
                        && condition.path("status").asText().equals(status))
                .findFirst();
    }

    static Stream<JsonNode> items(JsonNode array) {
        return Streams.stream(array);
    }

    static Optional<String> text(JsonNode value) {
        return Optional.of(value.asText("")).filter(text -> !text.isEmpty());
    }

    static List<String> texts(JsonNode array) {
        return items(array).map(item -> item.asText("")).toList();
    }

    static Map<String, String> map(JsonNode object) {
        Map<String, String> map = new TreeMap<>();
        object.properties()
                .forEach(entry -> map.put(entry.getKey(), entry.getValue().asText("")));
        return ImmutableSortedMap.copyOf(map);
    }

    /** Equal labels, in the form of a label selector. */
    static String selector(Map<String, String> labels) {
        return labels.entrySet().stream()
                .map(label -> label.getKey() + "=" + label.getValue())
                .collect(joining(","));
    }

    static Optional<Instant> time(JsonNode value) {
        try {
            return text(value).map(Instant::parse);
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
