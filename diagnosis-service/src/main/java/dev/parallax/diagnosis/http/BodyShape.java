package dev.parallax.diagnosis.http;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.Ascii;
import dev.parallax.core.json.Json;
import jakarta.ws.rs.WebApplicationException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds JSON to a record's components, and names the field that does not fit. As in the configuration file, one value
 * stands for a list of one, and the words of an enum may be in any case.
 */
public final class BodyShape {
    private BodyShape() {}

    /** Returns the tree in the form that {@link Json} reads. */
    static JsonNode check(JsonNode body, Class<?> record) {
        return check(body, record, "");
    }

    public static boolean isRequired(RecordComponent component) {
        return !component.getAnnotatedType().isAnnotationPresent(Nullable.class)
                && component.getType() != List.class
                && component.getType() != Map.class;
    }

    private static JsonNode check(JsonNode given, Type type, String path) {
        if (type instanceof ParameterizedType generic && generic.getRawType() == List.class) {
            return list(given, generic.getActualTypeArguments()[0], path);
        } else if (type instanceof ParameterizedType generic && generic.getRawType() == Map.class) {
            return map(given, generic.getActualTypeArguments()[1], path);
        } else if (type instanceof Class<?> raw && raw.isRecord()) {
            return record(given, raw, path);
        } else if (type instanceof Class<?> raw && raw.isEnum()) {
            return word(given, raw, path);
        } else if (type == Instant.class) {
            return time(given, path);
        } else if (type == String.class) {
            require(given.isTextual(), given, "a string", path);
            return given;
        }
        throw new IllegalStateException("BodyShape does not know how " + type + " is read");
    }

    private static JsonNode record(JsonNode given, Class<?> type, String path) {
        require(given.isObject(), given, "a JSON object", path);
        List<String> known = Stream.of(type.getRecordComponents())
                .map(RecordComponent::getName)
                .toList();
        for (Map.Entry<String, JsonNode> field : given.properties()) {
            if (!known.contains(field.getKey())) {
                throw Problem.badRequest(Query.quoted(field.getKey()) + " is not a field of "
                        + (path.isEmpty() ? "the body" : path) + "; it takes " + String.join(", ", known));
            }
        }
        ObjectNode checked = JsonNodeFactory.instance.objectNode();
        for (RecordComponent component : type.getRecordComponents()) {
            String name = component.getName();
            if (given.hasNonNull(name)) {
                checked.set(name, check(given.get(name), component.getGenericType(), within(path, name)));
            } else if (isRequired(component)) {
                throw Problem.badRequest(within(path, name) + " is required");
            }
        }
        return checked;
    }

    private static JsonNode list(JsonNode given, Type item, String path) {
        ArrayNode checked = JsonNodeFactory.instance.arrayNode();
        if (!given.isArray()) {
            return checked.add(check(given, item, path));
        }
        for (int i = 0; i < given.size(); i++) {
            checked.add(check(given.get(i), item, path + "[" + i + "]"));
        }
        return checked;
    }

    private static JsonNode map(JsonNode given, Type value, String path) {
        require(given.isObject(), given, "a JSON object", path);
        ObjectNode checked = JsonNodeFactory.instance.objectNode();
        for (Map.Entry<String, JsonNode> entry : given.properties()) {
            checked.set(entry.getKey(), check(entry.getValue(), value, within(path, entry.getKey())));
        }
        return checked;
    }

    private static JsonNode word(JsonNode given, Class<?> type, String path) {
        List<JsonNode> words = Stream.of(type.getEnumConstants())
                .map(constant -> Json.read(Json.write(constant), JsonNode.class))
                .toList();
        return words.stream()
                .filter(word -> word.asText().equalsIgnoreCase(given.textValue()))
                .findFirst()
                .orElseThrow(() -> refusal(
                        given, "one of " + words.stream().map(JsonNode::asText).collect(joining(", ")), path));
    }

    private static JsonNode time(JsonNode given, String path) {
        try {
            return TextNode.valueOf(Query.parseTime(given.asText()).toString());
        } catch (DateTimeException e) {
            throw refusal(given, Query.A_TIME, path);
        }
    }

    private static void require(boolean fits, JsonNode given, String accepted, String path) {
        if (!fits) {
            throw refusal(given, accepted, path);
        }
    }

    private static WebApplicationException refusal(JsonNode given, String accepted, String path) {
        return Problem.badRequest((path.isEmpty() ? "The body" : path) + " must be " + accepted + ", not "
                + Ascii.truncate(given.toString(), 100, "..."));
    }

    private static String within(String path, String field) {
        return (path.isEmpty() ? "" : path + ".") + Ascii.truncate(field, 100, "...");
    }
}
