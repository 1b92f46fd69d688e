package dev.parallax.collectors.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What routes take from a Gateway.
 *
 * @param hosts of the listeners that have one, by listener
 * @param since when it got these targets
 */
record Gateway(List<String> targets, Map<String, String> hosts, Instant since) {
    static Gateway of(JsonNode object, @Nullable Gateway before) {
        List<String> targets = ClaimingObject.overruledTargets(object)
                .orElseGet(() -> ClaimingObject.targets(ObjectFields.items(object.at("/status/addresses"))
                        .filter(address -> Set.of("IPAddress", "Hostname")
                                .contains(address.path("type").asText("IPAddress")))
                        .map(address -> address.path("value").asText(""))));
        Map<String, String> hosts = new TreeMap<>();
        for (JsonNode listener : object.at("/spec/listeners")) {
            if (listener.path("protocol").asText("HTTP").startsWith("HTTP")) {
                ObjectFields.text(listener.path("hostname"))
                        .ifPresent(host -> hosts.put(listener.path("name").asText(), host));
            }
        }
        if (before == null) {
            return new Gateway(targets, hosts, ClaimingObject.written(object));
        }
        return before.targets.equals(targets) && before.hosts.equals(hosts)
                ? before
                : new Gateway(targets, hosts, Instant.now());
    }
}
