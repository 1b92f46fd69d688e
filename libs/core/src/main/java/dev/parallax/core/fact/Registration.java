package dev.parallax.core.fact;

import dev.parallax.core.dns.Name;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the registry's RDAP service says of a domain.
 *
 * @param delegatedTo the name servers that the DNS showed when this was asked for; with others it may be out of date
 * @param entry null if the registry does not have the domain
 */
public record Registration(
        String provider,
        Name domain,
        List<Name> delegatedTo,
        @Nullable Entry entry,
        @Nullable String failure) implements ProviderFact {
    /**
     * A registered domain. It holds nothing about the registrant.
     *
     * @param statuses in RDAP's spaced lower case, such as "client hold"
     * @param registrarExpiresAt the end of what the owner has paid for, by the registrar's own record
     */
    public record Entry(
            List<String> statuses,
            @Nullable Instant registeredAt,
            @Nullable Instant expiresAt,
            @Nullable String registrar,
            @Nullable Instant registrarExpiresAt) {
        public Entry(
                List<String> statuses,
                @Nullable Instant registeredAt,
                @Nullable Instant expiresAt,
                @Nullable String registrar) {
            this(statuses, registeredAt, expiresAt, registrar, null);
        }
    }

    public static String key(String provider, Name domain) {
        return "registration " + provider + " " + domain;
    }

    @Override
    public String key() {
        return key(provider, domain);
    }
}
