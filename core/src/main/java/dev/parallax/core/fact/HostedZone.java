package dev.parallax.core.fact;

import dev.parallax.core.dns.Name;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A zone in a cloud account.
 *
 * @param id as the cloud's command line takes it
 * @param nameservers those that the cloud assigned; none for a private zone
 * @param networks those to which a private zone is attached
 */
public record HostedZone(
        Cloud cloud, String id, Name name, boolean isPrivate, List<Name> nameservers, List<Network> networks) {
    public enum Cloud {
        ROUTE_53
    }

    public record Network(String id, @Nullable String region) {}

    public boolean isAttachedTo(@Nullable String network) {
        return networks.stream().anyMatch(attached -> attached.id().equals(network));
    }
}
