package dev.parallax.core.event;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.type.TypeFactory;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.ServerAddress;
import dev.parallax.core.json.Json;
import dev.parallax.core.watch.Expectation;
import java.lang.reflect.RecordComponent;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Derives from a topic's records one event for each place where an enum can stand, with an unknown value there. */
final class NewerEvents {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final Map<Class<?>, Object> LEAVES = Map.of(
            String.class,
            "text",
            Name.class,
            Name.of("example.com"),
            UUID.class,
            new UUID(1, 1),
            Instant.class,
            Instant.EPOCH,
            Duration.class,
            Duration.ofSeconds(1),
            ServerAddress.class,
            ServerAddress.parse("192.0.2.1"),
            URI.class,
            URI.create("https://example.com"),
            Expectation.class,
            Expectation.ANYTHING);

    /** The place is the record and component, such as Reads.api. */
    record Newer(String place, JsonNode data) {
        String event() {
            return "{\"schema\": 1, \"data\": " + data + "}";
        }
    }

    private NewerEvents() {}

    static List<Newer> of(Topic<?> topic) {
        return variants(TypeFactory.defaultInstance().constructType(topic.type()), "", List.of());
    }

    private static List<Newer> variants(JavaType type, String place, List<Class<?>> above) {
        if (type.isEnumType()) {
            return List.of(new Newer(place, NODES.textNode("newer")));
        }
        if (type.isContainerType()) {
            return variants(type.getContentType(), place, above).stream()
                    .map(item -> new Newer(
                            item.place(),
                            type.isMapLikeType()
                                    ? NODES.objectNode().set("key", item.data())
                                    : NODES.arrayNode().add(item.data())))
                    .toList();
        }
        List<Newer> variants = new ArrayList<>();
        for (Class<?> kind : kinds(type.getRawClass())) {
            if (!kind.isRecord() || LEAVES.containsKey(kind) || above.contains(kind)) {
                continue;
            }
            List<Class<?>> path = new ArrayList<>(above);
            path.add(kind);
            for (RecordComponent part : kind.getRecordComponents()) {
                JavaType inner = TypeFactory.defaultInstance().constructType(part.getGenericType());
                for (Newer value : variants(inner, kind.getSimpleName() + "." + part.getName(), path)) {
                    variants.add(new Newer(
                            value.place(), record(type.getRawClass(), kind).set(part.getName(), value.data())));
                }
            }
        }
        return variants;
    }

    private static List<Class<?>> kinds(Class<?> type) {
        return type.isInterface()
                ? subtypes(type).stream()
                        .<Class<?>>map(JsonSubTypes.Type::value)
                        .toList()
                : Collections.singletonList(type);
    }

    private static List<JsonSubTypes.Type> subtypes(Class<?> type) {
        JsonSubTypes listed = type.getDeclaredAnnotation(JsonSubTypes.class);
        return listed == null ? List.of() : List.of(listed.value());
    }

    /** With only what it must have. */
    private static ObjectNode record(Class<?> declared, Class<?> kind) {
        if (!kind.isRecord()) {
            throw new IllegalStateException("LEAVES needs a sample of " + kind);
        }
        ObjectNode fields = NODES.objectNode();
        subtypes(declared).stream()
                .filter(subtype -> subtype.value() == kind)
                .forEach(subtype ->
                        fields.put(declared.getAnnotation(JsonTypeInfo.class).property(), subtype.name()));
        for (RecordComponent part : kind.getRecordComponents()) {
            Class<?> type = part.getType();
            if (type.isPrimitive()
                    || type == List.class
                    || type == Map.class
                    || part.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
                continue;
            }
            Object leaf = type.isEnum() ? type.getEnumConstants()[0] : LEAVES.get(type);
            fields.set(
                    part.getName(),
                    leaf == null ? record(type, kinds(type).get(0)) : Json.read(Json.write(leaf), JsonNode.class));
        }
        return fields;
    }
}
