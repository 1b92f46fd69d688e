package dev.parallax.collectors.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** An endpoint of a Service. Its id is its pod, so that one with an address of each family counts once. */
record Endpoint(String id, boolean ready) {
    static List<Endpoint> ofSlice(JsonNode slice) {
        return ObjectFields.items(slice.path("endpoints"))
                .map(endpoint -> new Endpoint(
                        endpoint.at("/targetRef/name")
                                .asText(endpoint.at("/addresses/0").asText()),
                        // The API says to take an unknown condition for ready.
                        endpoint.at("/conditions/ready").asBoolean(true)))
                .toList();
    }

    static int count(List<Endpoint> endpoints, boolean ready) {
        return (int) endpoints.stream()
                .filter(endpoint -> endpoint.ready == ready)
                .distinct()
                .count();
    }
}
