package dev.parallax.collectors.trace;

import static java.util.stream.Collectors.groupingBy;

import dev.parallax.collectors.wire.Futures;
import dev.parallax.collectors.wire.ReplyReader;
import dev.parallax.collectors.wire.Response;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.dns.ServerAddress;
import dev.parallax.core.dns.Soa;
import dev.parallax.core.fact.Nameserver;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks every server of one zone, at every address, whether it serves the zone. */
final class ZoneInspection {
    /** One reply, with an SOA if it shows that the server serves the zone. */
    private record Standing(Outcome outcome, @Nullable Soa soa) {
        boolean serves() {
            return soa != null;
        }
    }

    private final NameServerClient authorities;
    private final AddressFinder addresses;
    private final Name zone;
    private final List<Question> samples;
    private final TraceBudget allowance;
    private final Queue<NameServerAddress> skipped = new ConcurrentLinkedQueue<>();

    /** The samples are questions within the zone, for a server that will not give its SOA. */
    ZoneInspection(
            NameServerClient authorities,
            AddressFinder addresses,
            Name zone,
            List<Question> samples,
            TraceBudget allowance) {
        this.samples = samples;
        this.authorities = authorities;
        this.addresses = addresses;
        this.zone = zone;
        this.allowance = allowance;
    }

    /** The servers that the parent lists. */
    CompletableFuture<List<Nameserver>> ofListed(Referral referral) {
        return Futures.each(referral.glue().entrySet(), server -> inspect(server.getKey(), server.getValue()));
    }

    /** The parent's own servers, which answer for the child. */
    CompletableFuture<List<Nameserver>> ofShared(List<NameServerAddress> hosts) {
        Map<Name, List<NameServerAddress>> byName =
                hosts.stream().collect(groupingBy(NameServerAddress::name, TreeMap::new, Collectors.toList()));
        return Futures.each(
                byName.entrySet(),
                server -> contact(server.getValue())
                        .thenApply(contacts -> new Nameserver(server.getKey(), List.of(), null, contacts)));
    }

    static List<NameServerAddress> serving(List<Nameserver> servers) {
        return servers.stream()
                .flatMap(server -> server.contacts().stream()
                        .filter(contact -> contact.soa() != null)
                        .map(contact -> new NameServerAddress(server.name(), ServerAddress.parse(contact.address()))))
                .toList();
    }

    private CompletableFuture<Nameserver> inspect(Name server, List<String> glue) {
        List<NameServerAddress> given = usable(server, glue);
        CompletableFuture<List<Nameserver.Contact>> glued = contact(given);
        if (!given.isEmpty() && !server.isWithin(zone)) {
            return glued.thenApply(contacts -> new Nameserver(server, glue, null, contacts));
        }
        return addresses.find(server, allowance).thenCompose(lookup -> {
            List<String> further = lookup.values().stream()
                    .filter(address -> !glue.contains(address))
                    .toList();
            List<NameServerAddress> found = usable(server, further);
            boolean outOfReach = authorities.hasIpv6Alone()
                    && given.isEmpty()
                    && found.isEmpty()
                    && !(lookup instanceof Outcome.Denial);
            return glued.thenCombine(
                    contact(found),
                    (first, second) -> new Nameserver(
                            server,
                            glue,
                            lookup,
                            Stream.concat(first.stream(), second.stream()).toList(),
                            outOfReach));
        });
    }

    private List<NameServerAddress> usable(Name server, List<String> itsAddresses) {
        return authorities.hosts(server, itsAddresses).stream()
                .filter(host -> host.isIpv6() || !authorities.hasIpv6Alone())
                .toList();
    }

    /** The addresses that might not be asked, once the inspection has ended. */
    List<NameServerAddress> skipped() {
        return List.copyOf(skipped);
    }

    private CompletableFuture<List<Nameserver.Contact>> contact(List<NameServerAddress> hosts) {
        hosts.stream().filter(authorities::skips).forEach(skipped::add);
        return Futures.each(
                hosts.stream().filter(host -> !authorities.skips(host)).toList(), this::contact);
    }

    private CompletableFuture<Nameserver.Contact> contact(NameServerAddress host) {
        Question ns = new Question(zone, RecordType.NS);
        CompletableFuture<Standing> bySoa = standing(host, new Question(zone, RecordType.SOA));
        CompletableFuture<Standing> standing = bySoa.thenApply(Standing::serves)
                .completeOnTimeout(false, authorities.patience().toMillis(), TimeUnit.MILLISECONDS)
                .thenCompose(serves -> serves ? bySoa : orBySamples(host, bySoa));
        return standing.thenCombine(
                authorities.ask(host, ns, allowance),
                (found, nsReply) -> new Nameserver.Contact(
                        host.address().toString(),
                        found.outcome,
                        found.soa,
                        ReplyReader.ofNameserver(ns, nsReply).values().stream()
                                .map(Name::of)
                                .toList()));
    }

    /** Load-balancing appliances may refuse or drop all but the queries for their own names' addresses. */
    private CompletableFuture<Standing> orBySamples(NameServerAddress host, CompletableFuture<Standing> bySoa) {
        return bySoa.thenCombine(
                Futures.each(
                        samples.stream()
                                .filter(sample -> sample.type() != RecordType.SOA)
                                .toList(),
                        sample -> standing(host, sample)),
                (own, others) -> own.serves()
                        ? own
                        : others.stream().filter(Standing::serves).findFirst().orElse(own));
    }

    private CompletableFuture<Standing> standing(NameServerAddress host, Question question) {
        return authorities.ask(host, question, allowance).thenApply(reply -> {
            Outcome outcome = ReplyReader.ofNameserver(question, reply);
            return new Standing(outcome, authority(outcome, reply).orElse(null));
        });
    }

    /** Load balancers that serve one delegated name often have no SOA of it to give, and resolvers do not mind. */
    private Optional<Soa> authority(Outcome outcome, Response response) {
        if (!NameServerClient.isAuthoritative(outcome)) {
            return Optional.empty();
        }
        Soa implied = new Soa(zone, Name.ROOT, 0, 0);
        if (outcome instanceof Outcome.Denial denial) {
            Soa other = denial.soa();
            return denial.kind() == Outcome.Denial.Kind.NXDOMAIN
                            && other != null
                            && !other.zone().equals(zone)
                    ? Optional.empty()
                    : Optional.of(implied);
        }
        return Optional.of(ReplyReader.soaOf(zone, response).orElse(implied));
    }
}
