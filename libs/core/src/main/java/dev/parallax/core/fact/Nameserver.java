package dev.parallax.core.fact;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.ServerAddress;
import dev.parallax.core.dns.Soa;
import java.net.Inet6Address;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One delegated server, and how it behaves for the zone.
 *
 * @param glue the addresses that the parent gave with it
 * @param lookup what looking its name up gave; null if glue from outside the zone made that needless
 * @param contacts one for each address that was asked
 * @param outOfReach whether the tracing host has IPv6 alone and found no IPv6 address for it, so that it was not asked
 */
public record Nameserver(
        Name name, List<String> glue, @Nullable Outcome lookup, List<Contact> contacts, boolean outOfReach) {
    public Nameserver(Name name, List<String> glue, @Nullable Outcome lookup, List<Contact> contacts) {
        this(name, glue, lookup, contacts, false);
    }

    /**
     * One address, asked for the zone's SOA and NS records.
     *
     * @param outcome of the SOA query or, for a server that answers only other queries, of one of those
     * @param soa set if, and only if, it serves the zone
     */
    public record Contact(
            String address, Outcome outcome, @Nullable Soa soa, List<Name> nsRecords) {
        public boolean isIpv6() {
            return ServerAddress.parse(address).ip() instanceof Inet6Address;
        }
    }

    public boolean serves() {
        return contacts.stream().anyMatch(contact -> contact.soa() != null);
    }

    /** Whether the tracing host's own network may be why it was not heard. That says nothing of the server. */
    public boolean isUnheard() {
        return outOfReach
                || (!contacts.isEmpty()
                        && contacts.stream()
                                .allMatch(contact -> contact.isIpv6() && contact.outcome() instanceof Outcome.Silence));
    }
}
