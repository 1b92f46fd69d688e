package dev.parallax.collectors.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.net.InetAddresses;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.fact.Claim;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The names that Ingresses, Services and DNSEndpoints ask for, read as their controllers read them. */
final class ObjectClaims {
    private ObjectClaims() {}

    static List<Claim> ofIngress(JsonNode ingress) {
        ClaimingObject claimant = ClaimingObject.of(Claim.Kind.INGRESS, ingress);
        List<String> targets =
                ClaimingObject.overruledTargets(ingress).orElseGet(() -> ClaimingObject.loadBalancer(ingress));
        String source =
                ClaimingObject.setting(ingress, "ingress-hostname-source").orElse("");
        List<Name> hosts = source.equalsIgnoreCase("annotation-only")
                ? List.of()
                : ClaimingObject.names(Stream.concat(
                        ObjectFields.items(ingress.at("/spec/rules"))
                                .map(rule -> rule.path("host").asText("")),
                        ObjectFields.items(ingress.at("/spec/tls"))
                                .flatMap(tls -> ObjectFields.texts(tls.path("hosts")).stream())));
        return source.equalsIgnoreCase("defined-hosts-only")
                ? hosts.stream()
                        .map(host -> claimant.claim(host, null, targets))
                        .toList()
                : withAnnotated(ingress, claimant, hosts, targets);
    }

    /** Claims for the hosts of the spec, and for those that only a hostname annotation gives. */
    static List<Claim> withAnnotated(JsonNode object, ClaimingObject claimant, List<Name> hosts, List<String> targets) {
        List<Claim> claims = new ArrayList<>();
        hosts.forEach(host -> claims.add(claimant.claim(host, null, targets)));
        for (String prefix : ClaimingObject.PREFIXES) {
            ClaimingObject.namesIn(object, prefix + "hostname").stream()
                    .filter(host -> !hosts.contains(host))
                    .forEach(host -> claims.add(claimant.claim(host, prefix + "hostname", targets)));
        }
        return List.copyOf(claims);
    }

    static List<Claim> ofService(JsonNode service) {
        ClaimingObject claimant = ClaimingObject.of(Claim.Kind.SERVICE, service);
        Optional<List<String>> overruled = ClaimingObject.overruledTargets(service);
        Map<String, List<String>> targets = new TreeMap<>();
        for (String prefix : ClaimingObject.PREFIXES) {
            targets.put(prefix + "hostname", overruled.orElseGet(() -> addresses(service, false)));
            targets.put(prefix + "internal-hostname", overruled.orElseGet(() -> addresses(service, true)));
        }
        targets.put(Claim.KOPS + "external", ClaimingObject.loadBalancer(service));
        targets.put(Claim.KOPS + "internal", ClaimingObject.loadBalancer(service));
        return targets.entrySet().stream()
                .flatMap(entry -> ClaimingObject.namesIn(service, entry.getKey()).stream()
                        .map(host -> claimant.claim(host, entry.getKey(), entry.getValue())))
                .toList();
    }

    static List<Claim> ofDnsEndpoint(JsonNode object) {
        ClaimingObject claimant = ClaimingObject.of(Claim.Kind.DNS_ENDPOINT, object);
        // Weighted and regional records give one name several entries.
        Map<Question, List<JsonNode>> entries = new LinkedHashMap<>();
        for (JsonNode entry : object.at("/spec/endpoints")) {
            for (Name host : ClaimingObject.names(ObjectFields.text(entry.path("dnsName")).stream())) {
                type(entry)
                        .ifPresent(
                                type -> entries.computeIfAbsent(new Question(host, type), unused -> new ArrayList<>())
                                        .add(entry));
            }
        }
        List<Claim> claims = new ArrayList<>();
        entries.forEach((question, same) -> claims.add(claimant.claim(
                question.name(),
                question.type(),
                null,
                question.type().isAddress() && same.stream().noneMatch(ObjectClaims::isProxied)
                        ? ClaimingObject.targets(
                                same.stream().flatMap(entry -> ObjectFields.texts(entry.path("targets")).stream()))
                        : List.of())));
        return List.copyOf(claims);
    }

    /** None for a NodePort or a headless Service, whose records lead to nodes or pods. */
    private static List<String> addresses(JsonNode service, boolean internal) {
        JsonNode spec = service.path("spec");
        List<String> external = ClaimingObject.targets(ObjectFields.texts(spec.path("externalIPs")).stream());
        List<String> clusterIp = ObjectFields.text(spec.path("clusterIP")).filter(InetAddresses::isInetAddress).stream()
                .toList();
        return switch (spec.path("type").asText("ClusterIP")) {
            case "LoadBalancer" ->
                internal ? clusterIp : external.isEmpty() ? ClaimingObject.loadBalancer(service) : external;
            case "ExternalName" ->
                external.isEmpty()
                        ? ClaimingObject.targets(ObjectFields.text(spec.path("externalName")).stream())
                        : external;
            case "ClusterIP" -> clusterIp;
            default -> List.of();
        };
    }

    private static Optional<RecordType> type(JsonNode entry) {
        String given = entry.path("recordType").asText("A");
        return Arrays.stream(RecordType.values())
                .filter(type -> type.name().equalsIgnoreCase(given))
                .map(type -> type == RecordType.CNAME ? RecordType.A : type)
                .findFirst();
    }

    private static boolean isProxied(JsonNode entry) {
        return ObjectFields.items(entry.path("providerSpecific"))
                .anyMatch(setting -> setting.path("name").asText().endsWith("cloudflare-proxied")
                        && setting.path("value").asBoolean());
    }
}
