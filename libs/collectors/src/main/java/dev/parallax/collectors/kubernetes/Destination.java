package dev.parallax.collectors.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.parallax.core.fact.Claim;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where an object's names should lead.
 *
 * @param own its addresses, before any annotation
 * @param annotated what its {@code target} annotations say, by their prefix
 * @param proxied whether Cloudflare answers with addresses of its own
 */
record Destination(
        List<String> own, Map<String, List<String>> annotated, boolean proxied, Claim.@Nullable Obstacle obstacle) {
    private static final String TARGET = "target";
    private static final int MOST_PREFIXES = 10;

    static Destination of(List<String> addresses) {
        return new Destination(addresses, Map.of(), false, null);
    }

    static Destination blocked(Claim.Obstacle obstacle) {
        return new Destination(List.of(), Map.of(), false, obstacle);
    }

    /** With the object's annotations applied. */
    static Destination of(JsonNode object, List<String> addresses) {
        return new Destination(addresses, annotatedOn(object), isProxied(object), null);
    }

    static boolean isProxied(JsonNode object) {
        return ClaimingObject.setting(object, "cloudflare-proxied")
                .filter(Boolean::parseBoolean)
                .isPresent();
    }

    /** Under any prefix, since a controller may be given one of its own. */
    static Map<String, List<String>> annotatedOn(JsonNode object) {
        Map<String, List<String>> byPrefix = new TreeMap<>();
        ObjectFields.map(object.at("/metadata/annotations")).forEach((key, value) -> {
            List<String> targets = key.endsWith("/" + TARGET) ? ClaimingObject.targetsIn(value) : List.of();
            if (!targets.isEmpty() && byPrefix.size() < MOST_PREFIXES) {
                byPrefix.put(key.substring(0, key.length() - TARGET.length()), targets);
            }
        });
        return byPrefix;
    }

    /** Those of several Gateways together. */
    static Destination union(List<Destination> all, boolean proxied) {
        Map<String, List<String>> annotated = new TreeMap<>();
        all.forEach(one -> one.annotated
                .keySet()
                .forEach(prefix -> annotated.put(
                        prefix,
                        ClaimingObject.targets(all.stream()
                                .flatMap(each -> each.annotated.getOrDefault(prefix, each.own).stream())))));
        return new Destination(
                ClaimingObject.targets(all.stream().flatMap(one -> one.own.stream())), annotated, proxied, null);
    }

    /** What the object's author meant, whichever of the usual prefixes they used. */
    List<String> meant() {
        return ClaimingObject.PREFIXES.stream()
                .flatMap(prefix -> Stream.ofNullable(annotated.get(prefix)))
                .findFirst()
                .orElse(own);
    }

    List<String> targets() {
        return proxied ? List.of() : meant();
    }

    Claim.@Nullable Retargeting retargeting() {
        return annotated.isEmpty() ? null : new Claim.Retargeting(annotated, own);
    }

    Destination with(Claim.Obstacle found) {
        return new Destination(own, annotated, proxied, found);
    }

    /** For an object that a load balancer should give an address. */
    Destination needingAddress() {
        return meant().isEmpty() ? with(new Claim.Obstacle("has no address in its status", null, false)) : this;
    }
}
