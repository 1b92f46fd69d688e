package dev.parallax.collectors.kubernetes;

import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import com.google.common.collect.Comparators;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.net.InetAddresses;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.dns.TypedName;
import dev.parallax.core.fact.Claim;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What all the claims of one object share.
 *
 * @param written when it was made, or its status last written
 */
record ClaimingObject(
        Claim.Kind kind,
        String namespace,
        String name,
        @Nullable String ingressClass,
        @Nullable String serviceType,
        Instant written,
        Map<String, String> labels,
        Map<String, String> annotations) {
    static final List<String> PREFIXES = List.of(Claim.EXTERNAL_DNS, Claim.EXTERNAL_DNS_LEGACY);

    private static final int LONGEST_ANNOTATION = 256;
    private static final int MOST_ANNOTATIONS = 40;
    private static final Pattern CONFIDENTIAL =
            Pattern.compile("(?i)last-applied|secret|token|password|credential|api-?key|snippet");
    private static final Splitter COMMAS = Splitter.on(',').trimResults().omitEmptyStrings();

    static ClaimingObject of(Claim.Kind kind, JsonNode object) {
        Map<String, String> annotations = ObjectFields.map(object.at("/metadata/annotations"));
        return new ClaimingObject(
                kind,
                ObjectFields.namespace(object),
                ObjectFields.name(object),
                ObjectFields.text(object.at("/spec/ingressClassName"))
                        .orElse(annotations.get("kubernetes.io/ingress.class")),
                kind == Claim.Kind.SERVICE ? serviceType(object) : null,
                written(object),
                ObjectFields.map(object.at("/metadata/labels")),
                kept(annotations));
    }

    private static String serviceType(JsonNode service) {
        return service.at("/spec/clusterIP").asText("").equals("None")
                ? Claim.HEADLESS
                : service.at("/spec/type").asText("ClusterIP");
    }

    static Instant written(JsonNode object) {
        return Comparators.max(
                ObjectFields.created(object),
                ObjectFields.written(
                                object,
                                entry -> entry.path("subresource").asText().equals("status")
                                        || entry.path("fieldsV1").has("f:status"))
                        .orElse(Instant.EPOCH));
    }

    /** One of external-dns's annotations, under either prefix. */
    static Optional<String> setting(JsonNode object, String key) {
        return PREFIXES.stream()
                .flatMap(prefix ->
                        ObjectFields.text(object.at("/metadata/annotations").path(prefix + key)).stream())
                .findFirst();
    }

    /** The valid names in an annotation. */
    static List<Name> namesIn(JsonNode object, String annotation) {
        return names(COMMAS.splitToStream(
                object.at("/metadata/annotations").path(annotation).asText("")));
    }

    static List<Name> names(Stream<String> hosts) {
        return hosts.filter(ClaimingObject::isName).map(Name::of).distinct().toList();
    }

    static List<String> targetsIn(String annotation) {
        return targets(COMMAS.splitToStream(annotation));
    }

    static List<String> targets(Stream<String> given) {
        return given.filter(target -> InetAddresses.isInetAddress(target) || isName(target))
                .map(target -> Name.of(target).text())
                .distinct()
                .sorted()
                .toList();
    }

    static List<String> loadBalancer(JsonNode object) {
        return targets(ObjectFields.items(object.at("/status/loadBalancer/ingress"))
                .flatMap(entry -> Stream.of(
                        entry.path("ip").asText(""), entry.path("hostname").asText(""))));
    }

    Claim claim(Name host, List<String> namedIn, Destination destination) {
        List<String> targets = destination.targets();
        boolean onlyIpv6 = !targets.isEmpty() && targets.stream().allMatch(target -> target.contains(":"));
        return claim(host, onlyIpv6 ? RecordType.AAAA : RecordType.A, namedIn, destination);
    }

    /** The places in the spec come first in {@code namedIn}. */
    Claim claim(Name host, RecordType type, List<String> namedIn, Destination destination) {
        return new Claim(
                host,
                type,
                kind,
                namespace,
                name,
                namedIn.get(0).startsWith(Claim.SPEC) ? null : namedIn.get(0),
                destination.targets(),
                ingressClass,
                written,
                labels,
                annotations,
                List.copyOf(namedIn),
                serviceType,
                destination.retargeting(),
                destination.obstacle());
    }

    /** Dates the claims of an object that was seen before: one that is new or leads elsewhere dates from now. */
    static List<Claim> dated(List<Claim> claims, @Nullable List<Claim> before) {
        if (before == null) {
            return claims;
        }
        Instant now = Instant.now();
        Map<Name, List<Claim>> earlier = before.stream().collect(groupingBy(Claim::name));
        return claims.stream()
                .map(claim -> since(
                        claim,
                        earlier.getOrDefault(claim.name(), List.of()).stream()
                                .filter(old -> old.type() == claim.type()
                                        && old.targets().equals(claim.targets()))
                                .map(Claim::since)
                                .findFirst()
                                .orElse(now)))
                .toList();
    }

    static Claim since(Claim claim, Instant since) {
        return new Claim(
                claim.name(),
                claim.type(),
                claim.kind(),
                claim.namespace(),
                claim.object(),
                claim.annotation(),
                claim.targets(),
                claim.ingressClass(),
                since,
                claim.labels(),
                claim.annotations(),
                claim.namedIn(),
                claim.serviceType(),
                claim.retargeting(),
                claim.obstacle());
    }

    private static boolean isName(String text) {
        try {
            // The parser also takes URLs and ports, which no controller would.
            return !text.isEmpty() && TypedName.parse(text).name().equals(Name.of(text));
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    private static Map<String, String> kept(Map<String, String> annotations) {
        Map<String, String> kept = new TreeMap<>();
        annotations.forEach((key, value) -> {
            boolean isShort = value.length() <= LONGEST_ANNOTATION;
            if (key.startsWith(Claim.PARALLAX) || (isShort && PREFIXES.stream().anyMatch(key::startsWith))) {
                kept.put(key, value);
            } else if (isShort
                    && kept.size() < MOST_ANNOTATIONS
                    && !CONFIDENTIAL.matcher(key).find()) {
                kept.put(key, LogLines.redacted(value));
            }
        });
        return ImmutableSortedMap.copyOf(kept);
    }
}
