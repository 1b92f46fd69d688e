package dev.parallax.collectors.kubernetes;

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
                ObjectFields.namespace(object),
                ObjectFields.name(object),
                object.at("/spec/clusterIP").asText(""),
                object.at("/spec/publishNotReadyAddresses").asBoolean(),
                ObjectFields.map(object.at("/spec/selector")),
                ClaimingObject.dated(ObjectClaims.ofService(object), before == null ? null : before.claims));
    }

    boolean isHeadless() {
        return clusterIp.equals("None");
    }
}
