package dev.parallax.diagnosis.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import dev.parallax.core.json.Json;
import jakarta.ws.rs.core.MediaType;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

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
        HttpRequest request = HttpRequest.newBuilder(base.resolve(path))
                .method(method, HttpRequest.BodyPublishers.noBody())
                .timeout(Duration.ofSeconds(30))
                .build();
        return HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
    }

    JsonNode get(String path) {
        HttpResponse<String> response = send("GET", path);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        JsonNode route = description.path("paths").properties().stream()
                .filter(entry ->
                        URI.create(path).getPath().matches(entry.getKey().replaceAll("\\{\\w+}", "[^/]+")))
                .findFirst()
                .orElseThrow()
                .getValue();
        return checked(response, MediaType.APPLICATION_JSON, route.at("/get/responses/200"));
    }

    Problem problem(String method, String path) {
        HttpResponse<String> response = send(method, path);
        JsonNode body = checked(response, Problem.MEDIA_TYPE, description.at("/paths/~1/get/responses/default"));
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
