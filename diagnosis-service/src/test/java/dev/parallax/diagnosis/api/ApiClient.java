package dev.parallax.diagnosis.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import dev.parallax.core.json.Json;
import dev.parallax.diagnosis.http.Problem;
import jakarta.ws.rs.core.MediaType;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Calls the service, and holds every answer to the schema that its OpenAPI document gives. */
final class ApiClient {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final URI base;
    private final JsonNode description;

    ApiClient(URI base) {
        this.base = base;
        // The validator looks for shared schemas where JSON Schema keeps them.
        description = Json.read(
                send("GET", "/q/openapi?format=json").body().replace("#/components/schemas/", "#/$defs/"),
                JsonNode.class);
        description
                .at("/components/schemas")
                .forEach(schema -> ((ObjectNode) schema).put("additionalProperties", false));
    }

    HttpResponse<String> send(String method, String path) {
        return send(method, path, BodyPublishers.noBody());
    }

    /** Takes each header as its name and then its value. */
    HttpResponse<String> send(String method, String path, BodyPublisher body, String... headers) {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(base.resolve(path)).method(method, body).timeout(Duration.ofSeconds(60));
        if (headers.length > 0) {
            request.headers(headers);
        }
        return HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }

    HttpResponse<String> post(String path, String json) {
        return send("POST", path, BodyPublishers.ofString(json), "Content-Type", MediaType.APPLICATION_JSON);
    }

    JsonNode get(String path) {
        return body(send("GET", path), 200);
    }

    JsonNode body(HttpResponse<String> response, int status) {
        assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
        JsonNode route = description.path("paths").properties().stream()
                .filter(entry -> response.uri().getPath().matches(entry.getKey().replaceAll("\\{\\w+}", "[^/]+")))
                .findFirst()
                .orElseThrow()
                .getValue();
        return checked(
                response,
                MediaType.APPLICATION_JSON,
                route.path(response.request().method().toLowerCase(Locale.ROOT)).at("/responses/" + status));
    }

    Problem problem(String method, String path) {
        return problem(send(method, path));
    }

    Problem problem(HttpResponse<String> response) {
        JsonNode body = checked(response, Problem.MEDIA_TYPE, description.at("/paths/~1api~1v1/get/responses/default"));
        Problem problem = Json.convert(body, Problem.class);
        assertThat(problem.status()).isEqualTo(response.statusCode());
        return problem;
    }

    /** The items of every page. The path must have a query. */
    List<JsonNode> walk(String path) {
        List<JsonNode> items = new ArrayList<>();
        String cursor = "";
        while (cursor != null) {
            JsonNode page = get(path + "&cursor=" + cursor);
            page.path("items").forEach(items::add);
            cursor = page.path("next").textValue();
        }
        return items;
    }

    private JsonNode checked(HttpResponse<String> response, String mediaType, JsonNode described) {
        assertThat(response.headers().firstValue("Content-Type").orElse(""))
                .as(response.body())
                .startsWith(mediaType);
        ObjectNode schema =
                described.path("content").path(mediaType).path("schema").deepCopy();
        schema.set("$defs", description.at("/components/schemas"));
        JsonNode body = Json.read(response.body(), JsonNode.class);
        assertThat(JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V202012)
                        .getSchema(schema)
                        .validate(body))
                .isEmpty();
        return body;
    }
}
