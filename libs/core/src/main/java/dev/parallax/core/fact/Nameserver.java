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
 */
public record Nameserver(
        Name name, List<String> glue, @Nullable Outcome lookup, List<Contact> contacts) {
    /**
     * One address, asked for the zone's SOA and NS records.
     *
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
}
