package dev.parallax.collectors.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Comparators;
import dev.parallax.core.dns.Name;
import dev.parallax.core.fact.Claim;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An HTTPRoute, whose claims get their targets from its Gateways.
 *
 * @param named the claims that it makes itself, still without targets
 * @param overruled the targets that its annotations give
 * @param attached when it got these parents, or these targets of its own
 */
record HttpRoute(
        ClaimingObject claimant,
        List<Claim> named,
        List<Parent> parents,
        Optional<List<String>> overruled,
        Instant attached) {
    /** A Gateway, or with a listener only that part of it. */
    record Parent(String namespace, String name, String listener) {}

    static HttpRoute of(JsonNode object, @Nullable HttpRoute before) {
        ClaimingObject claimant = ClaimingObject.of(Claim.Kind.HTTP_ROUTE, object);
        List<Parent> parents = ObjectFields.items(object.at("/spec/parentRefs"))
                .filter(parent -> parent.path("kind").asText("Gateway").equals("Gateway"))
                .map(parent -> new Parent(
                        parent.path("namespace").asText(claimant.namespace()),
                        parent.path("name").asText(),
                        parent.path("sectionName").asText("")))
                .toList();
        List<Name> hosts = ClaimingObject.names(ObjectFields.texts(object.at("/spec/hostnames")).stream());
        List<Claim> named = ObjectClaims.withAnnotated(object, claimant, hosts, List.of());
        Optional<List<String>> overruled = ClaimingObject.overruledTargets(object);
        if (before == null) {
            return new HttpRoute(claimant, named, parents, overruled, claimant.written());
        }
        boolean moved = !before.parents.equals(parents) || !before.overruled.equals(overruled);
        return new HttpRoute(
                claimant,
                ClaimingObject.dated(named, before.named),
                parents,
                overruled,
                moved ? Instant.now() : before.attached);
    }

    /** None for a route of a service mesh, which has no Gateway for a parent. */
    List<Claim> claims(ResourceWatch<Gateway> gateways) {
        if (parents.isEmpty()) {
            return List.of();
        }
        List<String> addresses = new ArrayList<>();
        List<String> inherited = new ArrayList<>();
        List<Instant> changes = new ArrayList<>(List.of(attached));
        for (Parent parent : parents) {
            gateways.get(parent.namespace, parent.name).ifPresent(gateway -> {
                addresses.addAll(gateway.targets());
                changes.add(gateway.since());
                gateway.hosts().forEach((listener, host) -> {
                    if (parent.listener.isEmpty() || parent.listener.equals(listener)) {
                        inherited.add(host);
                    }
                });
            });
        }
        List<String> targets = overruled.orElseGet(() -> ClaimingObject.targets(addresses.stream()));
        Instant changed = Collections.max(changes);
        if (named.isEmpty()) {
            return ClaimingObject.names(inherited.stream()).stream()
                    .map(host -> ClaimingObject.since(claimant.claim(host, null, targets), changed))
                    .toList();
        }
        return named.stream()
                .map(claim -> ClaimingObject.since(
                        claimant.claim(claim.name(), claim.annotation(), targets),
                        Comparators.max(claim.since(), changed)))
                .toList();
    }
}
