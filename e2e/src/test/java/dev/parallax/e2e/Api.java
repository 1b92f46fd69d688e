package dev.parallax.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Lists;
import dev.parallax.sandbox.process.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/** A client of the diagnosis service. */
public record Api(int port) {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .proxy(HttpClient.Builder.NO_PROXY)
            .version(HttpClient.Version.HTTP_1_1)
            .build();

    public String url() {
        return "http://" + Ports.LOOPBACK + ":" + port;
    }

    public JsonNode get(String route) throws IOException, InterruptedException {
        HttpResponse<String> response = send("/api/v1/" + route);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return parse(response.body());
    }

    /** Every service has this route. */
    public boolean isReady() {
        try {
            return send("/q/health/ready").statusCode() == 200;
        } catch (IOException notYet) {
            return false;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** The sum of a metric over its labels. */
    public double metric(String name) throws IOException, InterruptedException {
        return send("/q/metrics")
                .body()
                .lines()
                .filter(line -> line.startsWith(name + " ") || line.startsWith(name + "{"))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }

    /** Until each of the scene's names has resolved at both of its vantages. */
    public void awaitHealthyNames() {
        awaitHealthyNames(Scene.NAMES.size());
    }

    public void awaitHealthyNames(int count) {
        Waiting.patiently("healthy names")
                .untilAsserted(() -> assertThat(get("targets").findValues("results"))
                        .flatMap(results -> Lists.newArrayList(results))
                        .hasSize(2 * count)
                        .allMatch(result -> result.path("status").asText().equals("NOERROR")));
    }

    /** Any path of any service. */
    public HttpResponse<String> send(String path) throws IOException, InterruptedException {
        return HTTP.send(
                HttpRequest.newBuilder(URI.create(url() + path))
                        .timeout(Duration.ofSeconds(60))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    public static JsonNode parse(String json) {
        try {
            return JSON.reader()
                    .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(json);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException("Not JSON: " + json, e);
        }
    }
}
