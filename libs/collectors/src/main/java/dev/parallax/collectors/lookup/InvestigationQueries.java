package dev.parallax.collectors.lookup;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.parallax.collectors.wire.Futures;
import dev.parallax.collectors.wire.Queries;
import dev.parallax.collectors.wire.ReplyReader;
import dev.parallax.collectors.wire.Response;
import dev.parallax.collectors.wire.RetryPolicy;
import dev.parallax.core.dns.Alias;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.dns.ServerAddress;
import dev.parallax.core.dns.Soa;
import dev.parallax.core.dns.Suffixes;
import dev.parallax.core.event.Task;
import dev.parallax.core.fact.CloseLook;
import dev.parallax.core.fact.Observation;
import dev.parallax.core.fact.Pulse;
import dev.parallax.core.fact.Samples;
import dev.parallax.core.fact.SearchReplay;
import dev.parallax.core.watch.Target;
import dev.parallax.core.watch.Vantage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.xbill.DNS.Message;

/** The further questions that an investigation puts to a vantage's resolvers, ahead of the rounds. */
public final class InvestigationQueries {
    private final Resolvers resolvers;
    private final Vantage vantage;
    private final Duration timeout;
    private final @Nullable Executor ttlPause;

    /** Without a pause, it does not watch TTLs. */
    public InvestigationQueries(Resolvers resolvers, @Nullable Executor ttlPause) {
        this.ttlPause = ttlPause;
        this.resolvers = resolvers;
        this.vantage = resolvers.vantage();
        this.timeout = resolvers.timeout();
    }

    /** Asks in which zone each name of the observed chain lies. Only a vantage that may be inside can know other zones than the trace. */
    public CompletableFuture<CloseLook> lookClosely(Observation seen) {
        Optional<Observation.Lookup> telling = seen.lookups().stream()
                .filter(lookup -> (vantage.isInside() || vantage.standalone())
                        && (lookup.outcome() instanceof Outcome.Answer
                                || !lookup.outcome().chain().isEmpty()
                                || lacksSoa(lookup.outcome(), seen.askedAs())))
                .findFirst();
        List<Name> chain = telling.stream()
                .flatMap(lookup -> Stream.concat(
                        Stream.of(seen.askedAs()),
                        lookup.outcome().chain().stream().map(Alias::target)))
                .distinct()
                .toList();
        return Futures.each(
                        chain,
                        name -> zoneOf(telling.orElseThrow(), seen.askedAs(), name)
                                .thenApply(soa -> soa.map(found -> new CloseLook.ZoneOf(name, found))))
                .thenApply(zones -> new CloseLook(
                        vantage.name(),
                        seen.question(),
                        zones.stream().flatMap(Optional::stream).toList()));
    }

    private static boolean lacksSoa(Outcome outcome, Name askedAs) {
        return outcome instanceof Outcome.Denial denial
                && denial.soa() == null
                && !Suffixes.isClusterOnly(outcome.lastName(askedAs));
    }

    private CompletableFuture<Optional<Soa>> zoneOf(Observation.Lookup lookup, Name askedAs, Name name) {
        return lacksSoa(lookup.outcome(), askedAs)
                        && name.equals(lookup.outcome().lastName(askedAs))
                ? zoneAbove(lookup.resolver(), name)
                : zoneOf(lookup.resolver(), name);
    }

    /** Some resolvers leave the SOA out of a cached denial. They still give it when the zone's apex is asked for it. */
    private CompletableFuture<Optional<Soa>> zoneAbove(ServerAddress resolver, Name name) {
        Question question = new Question(name, RecordType.SOA);
        return resolvers
                .ask(resolver, Queries.recursive(question), RetryPolicy.urgent(timeout))
                .thenCompose(response -> {
                    Outcome outcome = ReplyReader.ofResolver(question, response);
                    Optional<Soa> soa =
                            outcome instanceof Outcome.Answer ? ReplyReader.soaOf(name, response) : Optional.empty();
                    return soa.isPresent()
                                    || outcome instanceof Outcome.Silence
                                    || Suffixes.isRegistry(name)
                                    || Suffixes.isRegistry(name.parent())
                            ? completedFuture(soa)
                            : zoneAbove(resolver, name.parent());
                });
    }

    /** A query for an alias's SOA follows the alias. An alias is never an apex, so its parent is in the same zone. */
    private CompletableFuture<Optional<Soa>> zoneOf(ServerAddress resolver, Name name) {
        Question question = new Question(name, RecordType.SOA);
        return resolvers
                .ask(resolver, Queries.recursive(question), RetryPolicy.urgent(timeout))
                .thenCompose(response -> {
                    Outcome outcome = ReplyReader.ofResolver(question, response);
                    if (!outcome.chain().isEmpty() && !name.isSingleLabel()) {
                        return zoneOf(resolver, name.parent());
                    }
                    // A resolver that calls the name nonexistent did not get it from that zone, but from a cache or a
                    // hosts file.
                    return completedFuture(
                            outcome instanceof Outcome.Denial denial
                                    ? Optional.ofNullable(denial.soa())
                                            .filter(soa -> denial.kind() == Outcome.Denial.Kind.NODATA)
                                    : ReplyReader.soaOf(name, response));
                });
    }

    public CompletableFuture<Samples> sample(Task.Sample task) {
        Question asked = task.question().about(task.askedAs());
        Samples.Extras extras = Objects.requireNonNullElse(task.extras(), Samples.Extras.NONE);
        return Futures.each(
                        resolvers.addresses(),
                        resolver -> new QuerySampler(
                                        asked,
                                        resolver,
                                        question -> resolvers.ask(
                                                resolver, Queries.recursive(question), RetryPolicy.once(timeout)))
                                .run(extras.freshLabels(), extras.ttl() ? ttlPause : null))
                .thenCombine(
                        Futures.each(extras.upstreams(), upstream -> askUpstream(upstream, asked)),
                        (series, upstreams) -> new Samples(vantage.name(), task.question(), series, extras, upstreams));
    }

    private CompletableFuture<Samples.Upstream> askUpstream(ServerAddress upstream, Question asked) {
        Function<Question, CompletableFuture<Outcome>> lookUp = question -> resolvers
                .ask(upstream, Queries.recursive(question), RetryPolicy.urgent(timeout))
                .thenApply(response -> ReplyReader.ofResolver(question, response));
        return lookUp.apply(asked)
                .thenCombine(
                        new FreshLabelQueries(asked, lookUp).zone(),
                        (outcome, zone) -> new Samples.Upstream(upstream, outcome, zone.orElse(null)));
    }

    public CompletableFuture<SearchReplay> replaySearch(Target target, Name meant) {
        return new SearchPathQueries(vantage, target, meant, this::lookUpAsStub).run();
    }

    /** Stubs go on to the next resolver after an error or a timeout, and never after a denial. */
    private CompletableFuture<Outcome> lookUpAsStub(Question question) {
        CompletableFuture<Outcome> outcome = completedFuture(new Outcome.Silence(Outcome.Silence.Kind.TIMEOUT));
        for (ServerAddress resolver : resolvers.addresses()) {
            outcome = outcome.thenCompose(known -> known instanceof Outcome.Answer || known instanceof Outcome.Denial
                    ? completedFuture(known)
                    : resolvers
                            .ask(resolver, Queries.recursive(question), RetryPolicy.urgent(timeout))
                            .thenApply(response -> ReplyReader.ofResolver(question, response)));
        }
        return outcome;
    }

    /** Any reply, even a refusal, shows that a resolver is there. */
    public CompletableFuture<Pulse> pulse() {
        return Futures.each(
                        resolvers.addresses(),
                        resolver -> Futures.firstMatching(
                                        vitalSigns().stream()
                                                .map(query ->
                                                        resolvers.ask(resolver, query, RetryPolicy.urgent(timeout)))
                                                .toList(),
                                        Response.Received.class::isInstance)
                                .thenApply(response ->
                                        Optional.of(resolver).filter(unused -> response instanceof Response.Missed)))
                .thenApply(unanswering -> new Pulse(
                        vantage.name(),
                        unanswering.stream().flatMap(Optional::stream).toList()));
    }

    private List<Message> vitalSigns() {
        List<Message> queries =
                new ArrayList<>(List.of(Queries.version(), Queries.direct(new Question(Name.ROOT, RecordType.NS))));
        if (vantage.kind() == Vantage.Kind.CLUSTER) {
            // CoreDNS forwards the others, and so leaves them unanswered while its upstream does.
            Name apiServer = Name.of("kubernetes.default.svc")
                    .under(vantage.resolvConf().clusterDomain().orElse(Suffixes.CLUSTER_LOCAL));
            queries.add(Queries.recursive(new Question(apiServer, RecordType.A)));
        }
        return queries;
    }
}
