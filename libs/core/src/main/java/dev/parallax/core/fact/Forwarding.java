package dev.parallax.core.fact;

import dev.parallax.core.dns.Name;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rules by which a network's resolver sends queries to other servers: Route 53 Resolver's rules, or a Cloud DNS
 * outbound server policy.
 */
public record Forwarding(
        String provider,
        String network,
        List<Rule> rules,
        @Nullable String failure) implements ProviderFact {
    /**
     * One rule that is in force on the network.
     *
     * @param home its AWS region or Google Cloud project
     * @param domain the root for a server policy, which takes every query
     * @param targets none for a rule that exempts its domain from a broader one, or that delegates
     * @param delegates whether it only lets the resolver follow NS records, to servers that those records name
     */
    public record Rule(
            String id, @Nullable String name, String home, Name domain, List<String> targets, boolean delegates) {
        public Rule(String id, @Nullable String name, String home, Name domain, List<String> targets) {
            this(id, name, home, domain, targets, false);
        }
    }

    public static String key(String provider, String network) {
        return "forwarding " + provider + " " + network;
    }

    @Override
    public String key() {
        return key(provider, network);
    }
}
