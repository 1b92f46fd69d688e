package dev.parallax.collectors.trace;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.collect.Lists;
import dev.parallax.collectors.wire.Futures;
import dev.parallax.collectors.wire.ReplyReader;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Finds name servers' addresses as a resolver would, from the roots down, asking one server at each level. */
final class AddressFinder {
    /** Servers whose zone's servers have no glue either, and so on: deeper than this is a cycle or an attack. */
    private static final int DEEPEST = 4;

    private static final int SERVERS_TRIED = 2;

    private final NameServerClient authorities;
    private final Map<Name, Referral> referrals = new ConcurrentHashMap<>();
    private final Map<Name, Outcome> found = new ConcurrentHashMap<>();

    AddressFinder(NameServerClient authorities) {
        this.authorities = authorities;
    }

    /** Its addresses of the family that this host uses, or of the other if it has none of those. */
    CompletableFuture<Outcome> find(Name server, TraceBudget allowance) {
        return find(server, allowance, 0);
    }

    /** Some way to reach the zone, for when one server is enough. */
    CompletableFuture<List<NameServerAddress>> reach(Referral referral, TraceBudget allowance) {
        return reach(referral, allowance, 0);
    }

    private CompletableFuture<Outcome> find(Name server, TraceBudget allowance, int depth) {
        Outcome known = found.get(server);
        if (known != null) {
            return completedFuture(known);
        }
        boolean ipv6 = authorities.hasIpv6Alone();
        return resolve(new Question(server, ipv6 ? RecordType.AAAA : RecordType.A), allowance, depth)
                .thenCompose(first ->
                        first instanceof Outcome.Denial denial && denial.kind() == Outcome.Denial.Kind.NODATA
                                ? resolve(new Question(server, ipv6 ? RecordType.A : RecordType.AAAA), allowance, depth)
                                : completedFuture(first))
                .thenApply(outcome -> {
                    if (NameServerClient.isAuthoritative(outcome)) {
                        found.put(server, outcome);
                    }
                    return outcome;
                });
    }

    private CompletableFuture<Outcome> resolve(Question question, TraceBudget allowance, int depth) {
        if (depth > DEEPEST) {
            return completedFuture(unreachable());
        }
        for (Name zone : Lists.reverse(question.name().lineage())) {
            Referral known = referralsTo(zone).get(zone);
            if (known != null) {
                return follow(known, question, allowance, depth);
            }
        }
        return descend(Name.ROOT, authorities.roots(), question, allowance, depth);
    }

    private CompletableFuture<Outcome> descend(
            Name zone, List<NameServerAddress> hosts, Question question, TraceBudget allowance, int depth) {
        return authorities.askAny(zone, hosts, question, allowance).thenCompose(response -> {
            Optional<Referral> referral = Referral.in(response, zone, question.name());
            if (referral.isPresent()) {
                referralsTo(referral.get().zone()).put(referral.get().zone(), referral.get());
                return follow(referral.get(), question, allowance, depth);
            }
            // RFC 2181, section 10.3 forbids an alias here, yet most resolvers follow it.
            Outcome outcome = ReplyReader.ofNameserver(question, response);
            return outcome.chain().isEmpty()
                    ? completedFuture(outcome)
                    : resolve(question.about(outcome.lastName(question.name())), allowance, depth + 1);
        });
    }

    private CompletableFuture<Outcome> follow(Referral referral, Question question, TraceBudget allowance, int depth) {
        return reach(referral, allowance, depth)
                .thenCompose(hosts -> hosts.isEmpty()
                        ? completedFuture(unreachable())
                        : descend(referral.zone(), hosts, question, allowance, depth));
    }

    private CompletableFuture<List<NameServerAddress>> reach(Referral referral, TraceBudget allowance, int depth) {
        List<NameServerAddress> glued = referral.glue().entrySet().stream()
                .flatMap(server -> authorities.hosts(server.getKey(), server.getValue()).stream())
                .toList();
        if (!glued.isEmpty()) {
            return completedFuture(glued);
        }
        List<Name> outside = referral.glue().keySet().stream()
                .filter(server -> !server.isWithin(referral.zone()))
                .limit(SERVERS_TRIED)
                .toList();
        return Futures.each(
                        outside,
                        server -> find(server, allowance, depth + 1)
                                .thenApply(outcome -> authorities.hosts(server, outcome.values())))
                .thenApply(hosts -> hosts.stream().flatMap(List::stream).toList());
    }

    private Map<Name, Referral> referralsTo(Name zone) {
        return zone.isSingleLabel() ? authorities.topLevelDomains() : referrals;
    }

    private static Outcome unreachable() {
        return new Outcome.Failure("SERVFAIL", "no server of its zone has an address");
    }
}
