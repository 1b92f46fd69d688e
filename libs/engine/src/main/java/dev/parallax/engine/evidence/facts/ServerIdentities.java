package dev.parallax.engine.evidence.facts;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.fact.DirectAnswer;
import dev.parallax.core.fact.Nameserver;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Tells which of the servers that a zone should have are listed by its parent under other names. White-label name
 * servers are the user's names for a provider's addresses.
 */
public final class ServerIdentities {
    private final Name zone;
    private final List<Nameserver> delegated;
    private final Optional<DirectAnswer> asked;

    /** {@code delegated} are the servers that the parent lists. */
    public ServerIdentities(Facts facts, Name zone, List<Nameserver> delegated) {
        this.delegated = delegated;
        this.zone = zone;
        this.asked = facts.get(DirectAnswer.class, DirectAnswer.key(question())).map(DatedFact::fact);
    }

    /** What is put to the servers that the parent does not name, which shows their addresses too. */
    public Question question() {
        return new Question(zone, RecordType.NS);
    }

    /** These servers as the parent names them. One that it does not list keeps its name. */
    public List<Name> asListed(List<Name> servers) {
        return servers.stream()
                .flatMap(server -> {
                    List<Name> listed = delegated.stream()
                            .filter(one -> isSame(server, one))
                            .map(Nameserver::name)
                            .toList();
                    return listed.isEmpty() ? Stream.of(server) : listed.stream();
                })
                .distinct()
                .toList();
    }

    private boolean isSame(Name server, Nameserver listed) {
        return listed.name().equals(server)
                || hosts().anyMatch(host -> host.name().equals(server)
                        && listed.contacts().stream()
                                .anyMatch(contact -> host.addresses().contains(contact.address())));
    }

    private Stream<DirectAnswer.Host> hosts() {
        return asked.stream().flatMap(answer -> answer.hosts().stream());
    }

    /** Whether the addresses of the unlisted servers are still unknown, so that they may be the listed ones after all. */
    public boolean areUnknown() {
        return hosts().findAny().isEmpty();
    }

    /** Those of the servers that were asked, and have no address or do not serve the zone. */
    public List<Name> notServing(List<Name> servers) {
        return servers.stream()
                .filter(server -> hosts().anyMatch(host -> host.name().equals(server)))
                .filter(server -> asked.stream()
                        .flatMap(answer -> answer.replies().stream())
                        .noneMatch(
                                reply -> reply.servers().contains(server) && reply.outcome() instanceof Outcome.Answer))
                .toList();
    }
}
