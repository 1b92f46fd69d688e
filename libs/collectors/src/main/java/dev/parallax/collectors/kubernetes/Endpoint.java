package dev.parallax.collectors.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/**
 * An endpoint of a Service.
 *
 * @param id its pod, so that one with an address of each family counts once
 * @param host its label below the Service's name: its hostname, or else its address with dashes
 */
record Endpoint(String id, String host, boolean ready) {
    static List<Endpoint> ofSlice(JsonNode slice) {
        return ObjectFields.items(slice.path("endpoints")).map(Endpoint::of).toList();
    }

    private static Endpoint of(JsonNode endpoint) {
        String address = endpoint.at("/addresses/0").asText();
        return new Endpoint(
                endpoint.at("/targetRef/name").asText(address),
                ObjectFields.text(endpoint.path("hostname")).orElse(address.replaceAll("[.:]", "-")),
                // The API says to take an unknown condition for ready.
                endpoint.at("/conditions/ready").asBoolean(true));
    }

    static int count(List<Endpoint> endpoints, boolean ready) {
        return (int) endpoints.stream()
                .filter(endpoint -> endpoint.ready == ready)
                .map(Endpoint::id)
                .distinct()
                .count();
    }

    static List<String> hosts(List<Endpoint> endpoints, boolean ready) {
        return endpoints.stream()
                .filter(endpoint -> endpoint.ready == ready)
                .map(Endpoint::host)
                .distinct()
                .sorted()
                .toList();
    }
}
