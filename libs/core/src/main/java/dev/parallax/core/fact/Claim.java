package dev.parallax.core.fact;

import com.google.common.net.InetAddresses;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.RecordType;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One cluster object's wish for one name.
 *
 * @param annotation the key of the annotation that names it; null if the object's spec does
 * @param type what to look up: A for addresses, aliases and CNAMEs, unless all its addresses are IPv6
 * @param targets its load balancer's hostnames or addresses; none while it has none, or if the record leads elsewhere
 *     by design
 * @param since when the object was made or, if that is known, last got this name or these targets
 * @param labels the object's, for controllers' filters
 * @param annotations the object's, without long ones
 */
public record Claim(
        Name name,
        RecordType type,
        Kind kind,
        String namespace,
        String object,
        @Nullable String annotation,
        List<String> targets,
        @Nullable String ingressClass,
        Instant since,
        Map<String, String> labels,
        Map<String, String> annotations) {
    public static final String EXTERNAL_DNS_LEGACY = "external-dns.alpha.kubernetes.io/";
    public static final String EXTERNAL_DNS = "external-dns.kubernetes.io/";
    public static final String KOPS = "dns.alpha.kubernetes.io/";
    /** The prefix of Parallax's own annotations: ignore, from and labels. */
    public static final String PARALLAX = "parallax.dev/";

    public enum Kind {
        INGRESS("Ingress", "ingress"),
        SERVICE("Service", "service"),
        HTTP_ROUTE("HTTPRoute", "gateway-httproute"),
        DNS_ENDPOINT("DNSEndpoint", "crd");

        private final String word;
        private final String source;

        Kind(String word, String source) {
            this.word = word;
            this.source = source;
        }

        public String word() {
            return word;
        }

        /** The value of external-dns's --source that reads it. */
        public String source() {
            return source;
        }
    }

    /** Such as "Ingress web/shop". */
    public String title() {
        return kind.word + " " + namespace + "/" + object;
    }

    public List<Name> hostnames() {
        return targets.stream()
                .filter(target -> !InetAddresses.isInetAddress(target))
                .map(Name::of)
                .toList();
    }
}
