package dev.parallax.collectors.trace;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.parallax.collectors.wire.Futures;
import dev.parallax.collectors.wire.ReplyReader;
import dev.parallax.collectors.wire.Response;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.dns.Suffixes;
import dev.parallax.core.fact.Delegation;
import dev.parallax.core.fact.Nameserver;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the zone cuts along a name, label by label, and inspects each one once, however many names lie below it. */
final class ZoneCuts {
    /** More than one, since a server may also refuse the names that it does not have. */
    private static final int SAMPLE_QUESTIONS = 3;

    private record Reply(NameServerAddress host, Response response) {}

    private final NameServerClient authorities;
    private final AddressFinder addresses;
    private final ChainOfTrust trust;
    private final Consumer<? super Delegation> sink;
    private final Map<Name, CompletableFuture<TracedZone>> zoneOf = new ConcurrentHashMap<>();
    private final Map<Name, List<Question>> askedWithin = new ConcurrentHashMap<>();

    ZoneCuts(NameServerClient authorities, AddressFinder addresses, Consumer<? super Delegation> sink) {
        this.authorities = authorities;
        this.addresses = addresses;
        this.sink = sink;
        this.trust = new ChainOfTrust(authorities);
    }

    /** The zone that is asked for the name, or the one above it that nobody serves. */
    CompletableFuture<TracedZone> zoneFor(Question question, TraceBudget allowance) {
        List<Question> alone = List.of(question);
        question.name()
                .lineage()
                .forEach(above -> askedWithin.merge(
                        above,
                        alone,
                        (known, more) -> known.size() >= SAMPLE_QUESTIONS
                                ? known
                                : Stream.concat(known.stream(), more.stream())
                                        .distinct()
                                        .toList()));
        return zoneOf(question.name(), allowance);
    }

    private CompletableFuture<TracedZone> zoneOf(Name name, TraceBudget allowance) {
        if (name.isRoot()) {
            return completedFuture(new TracedZone(Name.ROOT, null, authorities.roots(), true, List.of()));
        }
        return Futures.once(
                zoneOf,
                name,
                () -> zoneOf(name.parent(), allowance)
                        // A denial ends nothing: some servers deny the empty names above those that exist (RFC 8020,
                        // section 4).
                        .thenCompose(parent ->
                                parent.hosts().isEmpty() ? completedFuture(parent) : below(parent, name, allowance)));
    }

    private CompletableFuture<TracedZone> below(TracedZone parent, Name name, TraceBudget allowance) {
        Referral known = authorities.topLevelDomains().get(name);
        if (known != null) {
            return registry(parent, known, allowance);
        }
        Question soa = new Question(name, RecordType.SOA);
        if (parent.isRegistry()) {
            return authorities
                    .askAny(parent.name(), parent.hosts(), soa, allowance)
                    .thenCompose(response -> {
                        Optional<Referral> referral = Referral.in(response, parent.name(), name);
                        Outcome outcome = ReplyReader.ofNameserver(soa, response);
                        if (referral.isEmpty() && !NameServerClient.isAuthoritative(outcome)) {
                            throw new TraceBlockedException(
                                    describe(parent) + " cannot be asked directly (" + outcome.status() + ")");
                        }
                        return cut(
                                parent,
                                name,
                                parent.hosts().stream()
                                        .map(host -> new Reply(host, response))
                                        .toList(),
                                allowance);
                    });
        }
        Predicate<List<Reply>> disagree = replies -> replies.stream()
                        .anyMatch(reply ->
                                Referral.in(reply.response, parent.name(), name).isPresent())
                && replies.stream()
                        .anyMatch(reply -> ReplyReader.ofNameserver(soa, reply.response) instanceof Outcome.Denial);
        return Futures.againIf(
                        disagree,
                        authorities.pause(),
                        () -> Futures.each(
                                parent.hosts(),
                                host -> authorities
                                        .ask(host, soa, allowance)
                                        .thenApply(response -> new Reply(host, response))))
                .thenCompose(replies -> cut(parent, name, replies, allowance));
    }

    static String describe(TracedZone registry) {
        return registry.name().isRoot() ? "the root servers" : "the servers of " + registry.name();
    }

    private CompletableFuture<TracedZone> cut(
            TracedZone parent, Name name, List<Reply> replies, TraceBudget allowance) {
        Question soa = new Question(name, RecordType.SOA);
        List<Referral> referrals = new ArrayList<>();
        List<NameServerAddress> servingChild = new ArrayList<>();
        SortedSet<Name> unknownTo = new TreeSet<>();
        for (Reply reply : replies) {
            Optional<Referral> referral = Referral.in(reply.response, parent.name(), name)
                    .filter(found -> found.zone().equals(name));
            boolean authoritative = NameServerClient.isAuthoritative(ReplyReader.ofNameserver(soa, reply.response));
            if (referral.isPresent()) {
                referrals.add(referral.get());
            } else if (authoritative && ReplyReader.soaOf(name, reply.response).isPresent()) {
                servingChild.add(reply.host);
            } else if (authoritative) {
                unknownTo.add(reply.host.name());
            }
        }
        Optional<Referral> referral = referrals.stream().reduce(Referral::with);
        if (referral.isEmpty() && servingChild.isEmpty()) {
            return completedFuture(parent);
        }
        if (parent.isRegistry() && Suffixes.isRegistry(name)) {
            return referral.map(found -> registry(parent, found, allowance))
                    .orElseGet(() -> completedFuture(parent.child(name, servingChild)));
        }
        ZoneInspection inspection =
                new ZoneInspection(authorities, addresses, name, askedWithin.getOrDefault(name, List.of()), allowance);
        return referral.map(inspection::ofListed)
                .orElseGet(() -> inspection.ofShared(servingChild))
                .thenCompose(servers -> {
                    TracedZone child = parent.child(name, ZoneInspection.serving(servers));
                    if (!inspection.skipped().isEmpty()) {
                        if (child.hosts().isEmpty()) {
                            throw new TraceBlockedException(NameServerAddress.whySkipped(inspection.skipped()));
                        }
                        // No delegation is reported: with the skipped servers it would look lame, and without them
                        // wrong.
                        return completedFuture(child.skipping(inspection.skipped()));
                    }
                    if (child.hosts().isEmpty() && servers.stream().anyMatch(Nameserver::isUnheard)) {
                        throw new TraceBlockedException("servers of " + name
                                + (servers.stream().anyMatch(Nameserver::outOfReach)
                                        ? " have no IPv6 address, and this host has no IPv4"
                                        : " do not answer over IPv6, which may be this host's fault"));
                    }
                    return trust.inspect(child, allowance).thenApply(dnssec -> {
                        sink.accept(new Delegation(
                                name,
                                parent.name(),
                                referral.isPresent(),
                                referral.map(Referral::ttl).orElse(0L),
                                servers,
                                List.copyOf(unknownTo),
                                dnssec.orElse(null)));
                        return child;
                    });
                });
    }

    private CompletableFuture<TracedZone> registry(TracedZone parent, Referral referral, TraceBudget allowance) {
        if (parent.name().isRoot()) {
            authorities.topLevelDomains().putIfAbsent(referral.zone(), referral);
        }
        return addresses.reach(referral, allowance).thenApply(hosts -> {
            if (hosts.isEmpty()) {
                throw new TraceBlockedException("no address was found for the servers of " + referral.zone());
            }
            return parent.child(referral.zone(), hosts);
        });
    }
}
