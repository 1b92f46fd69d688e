package dev.parallax.core.fact;

import dev.parallax.core.dns.Name;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The interface endpoints of a VPC that have private DNS on. Each comes with a private zone that no account lists. */
public record VpcEndpoints(
        String provider,
        String network,
        List<Endpoint> endpoints,
        @Nullable String failure) implements ProviderFact {
    /**
     * One endpoint.
     *
     * @param service such as com.amazonaws.us-east-1.eks
     * @param names its DNS entries
     */
    public record Endpoint(String id, String region, String service, List<Name> names) {}

    public static String key(String provider, String network) {
        return "vpc-endpoints " + provider + " " + network;
    }

    @Override
    public String key() {
        return key(provider, network);
    }
}
