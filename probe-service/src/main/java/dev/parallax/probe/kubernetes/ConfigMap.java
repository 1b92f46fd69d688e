package dev.parallax.probe.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A ConfigMap's entries, with its last write if that came after its creation. */
record ConfigMap(Map<String, String> data, @Nullable Instant modified) {
    static ConfigMap of(JsonNode object) {
        return new ConfigMap(
                Fields.map(object.path("data")),
                Fields.written(object, entry -> true)
                        .filter(Fields.created(object)::isBefore)
                        .orElse(null));
    }

    String entry(String key) {
        return data.getOrDefault(key, "");
    }
}
