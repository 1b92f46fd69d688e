package dev.parallax.core.fact;

import dev.parallax.core.dns.Name;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A zone cut below a registry, seen from both sides. Every trace through the zone shares it.
 *
 * @param observable false if the parent's servers answer for the child themselves, which hides the parent's NS set
 * @param ttl how long resolvers may keep the parent's NS set
 * @param servers those that the parent lists
 * @param unknownTo the parent's servers that serve the parent and do not have this delegation, even when asked again
 * @param dnssec null if validators treat the zone as unsigned
 */
public record Delegation(
        Name zone,
        Name parent,
        boolean observable,
        long ttl,
        List<Nameserver> servers,
        List<Name> unknownTo,
        @Nullable Dnssec dnssec)
        implements Fact {
    public static String key(Name zone) {
        return "delegation " + zone;
    }

    @Override
    public String key() {
        return key(zone);
    }
}
