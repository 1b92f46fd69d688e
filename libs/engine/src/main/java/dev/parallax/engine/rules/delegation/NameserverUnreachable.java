package dev.parallax.engine.rules.delegation;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.ServerAddress;
import dev.parallax.core.fact.Delegation;
import dev.parallax.core.fact.Nameserver;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.evidence.zone.ZoneEvidence;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Words;
import java.util.List;
import java.util.Set;

/** Delegated servers that say nothing. The trace got here, so it is not a firewall against all direct queries. */
public final class NameserverUnreachable implements Rule.OfZone {
    @Override
    public String meaning() {
        return "Delegated name servers are silent, while their parent's can be reached.";
    }

    @Override
    public boolean mayPass() {
        return true;
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.NAME_SERVERS, "Delegated servers are silent");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.TRACE);
    }

    @Override
    public Verdict judge(ZoneEvidence zone) {
        List<Nameserver> silent = NsMismatch.rightlyListed(zone).stream()
                .filter(server -> !server.outOfReach() && isSilent(new GlueComparison(zone.name(), server)))
                .toList();
        if (silent.isEmpty()) {
            return Unseen.servers(zone);
        }
        Delegation delegation = zone.delegation().orElseThrow();
        List<Name> names = silent.stream().map(Nameserver::name).toList();
        List<String> addresses = silent.stream()
                .flatMap(server -> server.contacts().stream())
                .filter(contact -> contact.soa() == null)
                .map(Nameserver.Contact::address)
                .toList();
        List<Symptom> outage = zone.outage();
        String summary = zone.isDown()
                ? "The name servers of %s do not answer.".formatted(zone.name())
                : "Name server %s of %s does not answer, so lookups are slower and depend on the other servers."
                        .formatted(Words.all(names), zone.name());
        return Verdict.found(zone.name(), summary)
                .evidence(ServerLines.describe(zone.name(), zone.servers()))
                .evidence(Words.sentence("%s answers from the same place, %s"
                        .formatted(
                                ServerLines.parent(delegation),
                                zone.latest().step().trace().fact().vantage())))
                .evidence(addresses.stream()
                        .filter(address -> ServerAddress.parse(address).ip().isSiteLocalAddress())
                        .map("%s is a private address, which only resolvers in its own network can reach."::formatted)
                        .toList())
                .explains(outage)
                // While resolvers still answer, only the way from the tracing vantage is known to fail.
                .likelyIf(outage.isEmpty())
                .endangers(zone)
                .fix("Check that %s%s runs, and that firewalls let port 53 through to it over UDP and TCP."
                        .formatted(Words.all(names), addresses.isEmpty() ? "" : " (" + Words.all(addresses) + ")"))
                .fix("If it is retired, take it out of the zone's NS records and %s."
                        .formatted(
                                zone.isRegistered() ? "the registrar's list" : "those in zone " + delegation.parent()))
                .confirmWith(ServerLines.ask(names.get(0), zone));
    }

    /** Silence over IPv6 may be the tracing host's own lack of it. */
    private static boolean isSilent(GlueComparison glue) {
        return glue.server().contacts().isEmpty()
                ? glue.server().lookup() instanceof Outcome.Silence && !glue.isMissing()
                : glue.ownContacts().stream()
                        .anyMatch(contact -> contact.outcome() instanceof Outcome.Silence && !contact.isIpv6());
    }
}
