package dev.parallax.engine.rules.delegation;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.fact.Nameserver;
import java.util.List;

/** What a parent's glue for one server says, against the zone's own word. Only servers inside the zone need any. */
record GlueComparison(Name zone, Nameserver server) {
    /** A server whose name the zone itself denies has no address at all, which is another fault. */
    boolean isMissing() {
        return server.name().isWithin(zone)
                && server.lookup() != null
                && server.glue().isEmpty()
                && !(server.lookup() instanceof Outcome.Denial);
    }

    /** Glue addresses that the zone does not give. It is asked for one family, so only that one is compared. */
    List<String> outdated() {
        Outcome own = server.lookup();
        if (own instanceof Outcome.Denial) {
            return server.glue();
        }
        return own instanceof Outcome.Answer
                ? server.glue().stream()
                        .filter(glue -> !own.values().contains(glue)
                                && own.values().stream()
                                        .anyMatch(address -> address.contains(":") == glue.contains(":")))
                        .toList()
                : List.of();
    }

    /** Whether the glue works and the zone's own address for the server does not, so that the zone is what to change. */
    boolean isRight() {
        return !outdated().isEmpty()
                && server.serves()
                && server.contacts().stream().anyMatch(contact -> contact.soa() == null)
                && server.contacts().stream()
                        .allMatch(contact ->
                                (contact.soa() != null) == server.glue().contains(contact.address()));
    }

    /** The addresses that are really the server's, so that a wrong one is not held against it. */
    List<Nameserver.Contact> ownContacts() {
        if (isRight()) {
            return server.contacts().stream()
                    .filter(contact -> contact.soa() != null)
                    .toList();
        }
        return server.lookup() instanceof Outcome.Answer
                ? server.contacts().stream()
                        .filter(contact -> !outdated().contains(contact.address()))
                        .toList()
                : server.contacts();
    }
}
