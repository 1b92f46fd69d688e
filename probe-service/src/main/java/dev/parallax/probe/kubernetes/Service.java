package dev.parallax.probe.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.parallax.core.fact.Claim;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is kept of every Service. */
record Service(
        String namespace,
        String name,
        String clusterIp,
        boolean publishesNotReady,
        Map<String, String> selector,
        List<Claim> claims) {
    static Service of(JsonNode object, @Nullable Service before) {
        return new Service(
                Fields.namespace(object),
                Fields.name(object),
                object.at("/spec/clusterIP").asText(""),
                object.at("/spec/publishNotReadyAddresses").asBoolean(),
                Fields.map(object.at("/spec/selector")),
                Claimant.dated(ObjectClaims.ofService(object), before == null ? null : before.claims));
    }

    boolean isHeadless() {
        return clusterIp.equals("None");
    }
}
