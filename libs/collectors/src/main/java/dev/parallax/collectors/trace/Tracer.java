package dev.parallax.collectors.trace;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.parallax.collectors.wire.Futures;
import dev.parallax.collectors.wire.Queries;
import dev.parallax.collectors.wire.ReplyReader;
import dev.parallax.core.dns.Alias;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.Question;
import dev.parallax.core.fact.Delegation;
import dev.parallax.core.fact.DirectAnswer;
import dev.parallax.core.fact.Dnssec;
import dev.parallax.core.fact.ServerReply;
import dev.parallax.core.fact.Trace;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Traces names from the roots. Each serves one request, so that its traces share zones and see nothing older. */
public final class Tracer {
    static final int LONGEST_CHAIN = 12;

    private final String vantage;
    private final NameServerClient authorities;
    private final AddressFinder addresses;
    private final ZoneCuts cuts;

    /** The sink gets each delegation on the way, once, before the first trace through it is complete. */
    public Tracer(String vantage, NameServerClient authorities, Consumer<? super Delegation> sink) {
        this.vantage = vantage;
        this.authorities = authorities;
        this.addresses = new AddressFinder(authorities);
        this.cuts = new ZoneCuts(authorities, addresses, sink);
    }

    public CompletableFuture<Trace> trace(Question question) {
        Set<NameServerAddress> skipped = ConcurrentHashMap.newKeySet(0);
        return follow(question, question.name(), List.of(), new TraceBudget(), skipped)
                .thenApply(trace -> skipped.isEmpty() || trace.obstacle() != null ? trace : partial(trace, skipped));
    }

    /** What the other servers said stands. That none of them helped says nothing, as the skipped ones might. */
    private Trace partial(Trace trace, Set<NameServerAddress> skipped) {
        boolean broken = trace.ending() == Trace.Ending.BROKEN;
        return new Trace(
                vantage,
                trace.question(),
                broken ? List.copyOf(trace.steps().subList(0, trace.steps().size() - 1)) : trace.steps(),
                broken ? Trace.Ending.BLIND : trace.ending(),
                NameServerAddress.whySkipped(skipped));
    }

    /** Asks the given servers, wherever the delegation leads. */
    public CompletableFuture<DirectAnswer> ask(Question question, List<Name> servers) {
        TraceBudget allowance = new TraceBudget();
        return completedFuture(servers.stream().limit(Referral.MOST_SERVERS).toList())
                .thenCompose(some -> Futures.each(
                        some,
                        server -> addresses
                                .find(server, allowance)
                                .thenApply(found -> new DirectAnswer.Host(server, found.values()))))
                .thenCompose(hosts -> askEach(
                                hosts.stream()
                                        .flatMap(host -> authorities.hosts(host.name(), host.addresses()).stream())
                                        .toList(),
                                question,
                                allowance)
                        .thenApply(replies -> new DirectAnswer(question, replies, hosts)))
                .exceptionally(failure -> new DirectAnswer(question, List.of()));
    }

    private CompletableFuture<Trace> follow(
            Question question,
            Name name,
            List<Trace.Step> before,
            TraceBudget allowance,
            Set<NameServerAddress> skipped) {
        return cuts.zoneFor(question.about(name), allowance)
                .thenCompose(zone -> {
                    skipped.addAll(zone.skipped());
                    return askZone(zone, question.about(name), allowance)
                            .thenApply(replies -> new Trace.Step(name, zone.path(), replies));
                })
                .thenCompose(step -> after(
                        question,
                        Stream.concat(before.stream(), Stream.of(step)).toList(),
                        allowance,
                        skipped))
                .exceptionally(failure -> new Trace(
                        vantage,
                        question,
                        before,
                        Trace.Ending.BLIND,
                        TraceBlockedException.behind(failure).getMessage()));
    }

    private CompletableFuture<Trace> after(
            Question question, List<Trace.Step> steps, TraceBudget allowance, Set<NameServerAddress> skipped) {
        List<Outcome> said = steps.get(steps.size() - 1).replies().stream()
                .map(ServerReply::outcome)
                .toList();
        Optional<Name> next = said.stream()
                .flatMap(outcome -> outcome.chain().stream())
                .map(Alias::target)
                .findFirst();
        if (next.isEmpty()) {
            return ended(
                    question,
                    steps,
                    said.stream().anyMatch(NameServerClient::isAuthoritative)
                            ? Trace.Ending.REPLIED
                            : Trace.Ending.BROKEN);
        }
        if (steps.stream().anyMatch(step -> step.name().equals(next.get()))) {
            return ended(question, steps, Trace.Ending.LOOP);
        }
        if (steps.size() >= LONGEST_CHAIN) {
            return completedFuture(new Trace(
                    vantage,
                    question,
                    steps,
                    Trace.Ending.BLIND,
                    "the chain is longer than " + LONGEST_CHAIN + " names"));
        }
        return follow(question, next.get(), steps, allowance, skipped);
    }

    private CompletableFuture<Trace> ended(Question question, List<Trace.Step> steps, Trace.Ending ending) {
        return completedFuture(new Trace(vantage, question, steps, ending, null));
    }

    private CompletableFuture<List<ServerReply>> askZone(TracedZone zone, Question question, TraceBudget allowance) {
        if (!zone.isRegistry()) {
            Predicate<List<ServerReply>> disagree = replies -> Stream.of(Outcome.Answer.class, Outcome.Denial.class)
                    .allMatch(kind -> replies.stream().anyMatch(reply -> kind.isInstance(reply.outcome())));
            return Futures.againIf(disagree, authorities.pause(), () -> askEach(zone.hosts(), question, allowance));
        }
        return authorities
                .askAny(zone.name(), zone.hosts(), question, allowance)
                .thenApply(response -> {
                    Outcome outcome = ReplyReader.ofNameserver(question, response);
                    if (!NameServerClient.isAuthoritative(outcome)) {
                        throw new TraceBlockedException(
                                ZoneCuts.describe(zone) + " cannot be asked directly (" + outcome.status() + ")");
                    }
                    return List.of(new ServerReply(List.of(), outcome));
                });
    }

    private CompletableFuture<List<ServerReply>> askEach(
            List<NameServerAddress> hosts, Question question, TraceBudget allowance) {
        return Futures.each(
                        hosts,
                        host -> authorities
                                .ask(host, Queries.signed(question), allowance)
                                .thenApply(response -> new ServerReply(
                                        List.of(host.name()),
                                        ReplyReader.ofNameserver(question, response),
                                        DnssecCrypto.periodOn(response, question.name())
                                                .orElse(null),
                                        ReplyReader.holdsNothing(question.name(), response))))
                .thenApply(Tracer::grouped);
    }

    private static List<ServerReply> grouped(List<ServerReply> replies) {
        Map<String, ServerReply> alike = new LinkedHashMap<>();
        for (ServerReply reply : replies) {
            alike.merge(
                    reply.outcome().gist(),
                    reply,
                    (a, b) -> new ServerReply(
                            Stream.concat(a.servers().stream(), b.servers().stream())
                                    .distinct()
                                    .toList(),
                            a.outcome(),
                            Stream.of(a.signature(), b.signature())
                                    .filter(Objects::nonNull)
                                    .min(Comparator.comparing(Dnssec.Signature::expiration))
                                    .orElse(null),
                            a.holdsNothing() && b.holdsNothing()));
        }
        return List.copyOf(alike.values());
    }
}
