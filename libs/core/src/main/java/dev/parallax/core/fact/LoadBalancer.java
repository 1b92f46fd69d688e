package dev.parallax.core.fact;

import dev.parallax.core.dns.Name;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What an AWS account knows of the load balancer that has a DNS name.
 *
 * @param listed null if the account has none of that name
 */
public record LoadBalancer(
        String provider,
        Name name,
        @Nullable Listed listed,
        @Nullable String failure) implements ProviderFact {
    /**
     * One that the account has.
     *
     * @param type application, network or classic
     * @param state which a Classic Load Balancer does not have
     * @param hostedZoneId the zone that an alias of it must name
     */
    public record Listed(
            String name,
            String type,
            @Nullable String state,
            @Nullable String stateReason,
            @Nullable Instant createdAt,
            @Nullable String hostedZoneId) {
        public Listed(
                String name,
                String type,
                @Nullable String state,
                @Nullable String stateReason,
                @Nullable Instant createdAt) {
            this(name, type, state, stateReason, createdAt, null);
        }

        public boolean isProvisioning() {
            return "provisioning".equals(state);
        }
    }

    public static String key(String provider, Name name) {
        return "load-balancer " + provider + " " + name;
    }

    @Override
    public String key() {
        return key(provider, name);
    }
}
