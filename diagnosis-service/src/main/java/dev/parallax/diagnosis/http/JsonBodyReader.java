package dev.parallax.diagnosis.http;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Ascii;
import com.google.common.base.Throwables;
import dev.parallax.core.json.Json;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.MessageBodyReader;
import jakarta.ws.rs.ext.Provider;
import java.io.IOException;
import java.io.InputStream;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads every {@link JsonBody} strictly, so that a typo never passes for a wish. No body is the same as {@code {}}. */
@Provider
@Consumes({MediaType.APPLICATION_JSON, MediaType.WILDCARD})
public class JsonBodyReader implements MessageBodyReader<JsonBody> {
    public static final int MOST_BYTES = 256 * 1024;
    static final int DEEPEST = 8;

    private static final Pattern JSON_TYPE = Pattern.compile("(?i)application/([^;]+\\+)?json\\s*(;.*)?");
    /** Jackson goes on to name its own classes and settings. */
    private static final Pattern ASIDE = Pattern.compile("(?s)( \\((start marker|for \\w+ starting) at|: enable `).*");

    private static final ObjectMapper PARSER = new ObjectMapper(JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(DEEPEST)
                    .maxNameLength(MOST_BYTES)
                    .build())
            .build());

    @Override
    public boolean isReadable(Class<?> type, Type generic, Annotation[] annotations, MediaType media) {
        return JsonBody.class.isAssignableFrom(type);
    }

    @Override
    public JsonBody readFrom(
            Class<JsonBody> type,
            Type generic,
            Annotation[] annotations,
            MediaType media,
            MultivaluedMap<String, String> headers,
            InputStream body)
            throws IOException {
        return read(body, headers.getFirst(HttpHeaders.CONTENT_TYPE), type);
    }

    static <T> T read(InputStream body, @Nullable String contentType, Class<T> type) throws IOException {
        byte[] bytes = body.readNBytes(MOST_BYTES + 1);
        if (bytes.length > MOST_BYTES) {
            throw Problem.of(
                    Response.Status.REQUEST_ENTITY_TOO_LARGE, "The body is larger than " + MOST_BYTES / 1024 + " KiB");
        }
        if (bytes.length > 0
                && contentType != null
                && !JSON_TYPE.matcher(contentType).matches()) {
            throw Problem.of(
                    Response.Status.UNSUPPORTED_MEDIA_TYPE,
                    "Content-Type must be application/json, not " + Query.quoted(contentType));
        }
        JsonNode checked = BodyShape.check(parse(Json.text(bytes)), type);
        try {
            return Json.convert(checked, type);
        } catch (IllegalArgumentException e) {
            throw Problem.badRequest(String.valueOf(Throwables.getRootCause(e).getMessage()));
        }
    }

    private static JsonNode parse(String text) throws IOException {
        try (JsonParser parser = PARSER.createParser(text)) {
            JsonNode tree = PARSER.readTree(parser);
            if (parser.nextToken() != null) {
                throw Problem.badRequest("The body must be one JSON object, with nothing after it");
            }
            return tree == null ? PARSER.createObjectNode() : tree;
        } catch (StreamConstraintsException e) {
            throw Problem.badRequest(
                    e.getOriginalMessage().contains("nesting")
                            ? "The body is nested more than " + DEEPEST + " levels deep"
                            : "The body holds a number with too many digits");
        } catch (JacksonException e) {
            JsonLocation at = e.getLocation();
            throw Problem.badRequest("The body is not valid JSON"
                    + (at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr()) + ": "
                    + Ascii.truncate(ASIDE.matcher(e.getOriginalMessage()).replaceFirst(""), 200, "..."));
        }
    }
}
