package dev.parallax.probe.lookup;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.parallax.core.dns.Alias;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.dns.ServerAddress;
import dev.parallax.core.dns.Soa;
import dev.parallax.core.dns.Suffixes;
import dev.parallax.core.fact.CloseLook;
import dev.parallax.core.fact.EndpointVisit;
import dev.parallax.core.fact.Observation;
import dev.parallax.core.fact.Pulse;
import dev.parallax.core.fact.Samples;
import dev.parallax.core.fact.SearchReplay;
import dev.parallax.core.watch.Target;
import dev.parallax.core.watch.Vantage;
import dev.parallax.probe.endpoint.Endpoints;
import dev.parallax.probe.wire.DnsClient;
import dev.parallax.probe.wire.Futures;
import dev.parallax.probe.wire.Patience;
import dev.parallax.probe.wire.Queries;
import dev.parallax.probe.wire.Replies;
import dev.parallax.probe.wire.Response;
import dev.parallax.probe.wire.Server;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.xbill.DNS.Message;

/** One vantage's resolvers, each with its own budget. */
public final class Resolvers {
    private final DnsClient client;
    private final Vantage vantage;
    private final Duration timeout;
    private final Map<ServerAddress, Server> servers = new LinkedHashMap<>();

    public Resolvers(DnsClient client, Vantage vantage, int queriesPerSecond, Duration timeout) {
        this.client = client;
        this.vantage = vantage;
        this.timeout = timeout;
        vantage.resolvConf()
                .resolvers()
                .forEach(address -> servers.put(address, new Server(address, queriesPerSecond)));
    }

    public Vantage vantage() {
        return vantage;
    }

    /** The lookup of every round. */
    public CompletableFuture<Observation> observe(Target target) {
        return observe(target, Patience.routine(timeout));
    }

    /** The same lookup, ahead of those that wait for the budget. */
    public CompletableFuture<Observation> observeNow(Target target) {
        return observe(target, Patience.urgent(timeout));
    }

    private CompletableFuture<Observation> observe(Target target, Patience patience) {
        List<Name> meanings = ShortNames.meanings(target, vantage.resolvConf());
        CompletableFuture<Observation> best = observeAs(target, meanings.get(0), patience);
        for (Name meaning : meanings.subList(1, meanings.size())) {
            best = best.thenCompose(known -> known.outcome() instanceof Outcome.Denial
                            || (known.outcome() instanceof Outcome.Failure
                                    && target.name().isSingleLabel())
                    ? observeAs(target, meaning, patience)
                            .thenApply(next -> next.outcome() instanceof Outcome.Answer ? next : known)
                    : completedFuture(known));
        }
        return best;
    }

    private CompletableFuture<Observation> observeAs(Target target, Name name, Patience patience) {
        Question asked = target.question().about(name);
        return Futures.each(
                        servers.keySet(),
                        resolver -> ask(resolver, Queries.recursive(asked), patience)
                                .thenApply(response -> new Observation.Lookup(
                                        resolver,
                                        Replies.ofResolver(asked, response),
                                        response.millis(),
                                        response instanceof Response.Received
                                                && patience.hadRetriedAfter(response.millis()))))
                .thenApply(lookups -> new Observation(vantage.name(), target.question(), name, lookups));
    }

    /** Asks in which zone each name of the observed chain lies. Public resolvers know no other zones than the trace. */
    public CompletableFuture<CloseLook> lookClosely(Observation seen) {
        Optional<Observation.Lookup> telling = seen.lookups().stream()
                .filter(lookup -> vantage.isInside()
                        && (lookup.outcome() instanceof Outcome.Answer
                                || !lookup.outcome().chain().isEmpty()))
                .findFirst();
        List<Name> chain = telling.stream()
                .flatMap(lookup -> Stream.concat(
                        Stream.of(seen.askedAs()),
                        lookup.outcome().chain().stream().map(Alias::target)))
                .distinct()
                .toList();
        return Futures.each(
                        chain,
                        name -> zoneOf(telling.orElseThrow().resolver(), name)
                                .thenApply(soa -> soa.map(found -> new CloseLook.ZoneOf(name, found))))
                .thenApply(zones -> new CloseLook(
                        vantage.name(),
                        seen.question(),
                        zones.stream().flatMap(Optional::stream).toList()));
    }

    /** A query for an alias's SOA follows the alias. An alias is never an apex, so its parent is in the same zone. */
    private CompletableFuture<Optional<Soa>> zoneOf(ServerAddress resolver, Name name) {
        Question question = new Question(name, RecordType.SOA);
        return ask(resolver, Queries.recursive(question), Patience.urgent(timeout))
                .thenCompose(response -> {
                    Outcome outcome = Replies.ofResolver(question, response);
                    if (!outcome.chain().isEmpty() && !name.isSingleLabel()) {
                        return zoneOf(resolver, name.parent());
                    }
                    // A resolver that calls the name nonexistent did not get it from that zone, but from a cache or a
                    // hosts file.
                    return completedFuture(
                            outcome instanceof Outcome.Denial denial
                                    ? Optional.ofNullable(denial.soa())
                                            .filter(soa -> denial.kind() == Outcome.Denial.Kind.NODATA)
                                    : Replies.soaOf(name, response));
                });
    }

    public CompletableFuture<Samples> sample(Question question, Name askedAs) {
        Question asked = question.about(askedAs);
        return Futures.each(
                        servers.keySet(),
                        resolver -> new Sampling(
                                        asked,
                                        resolver,
                                        () -> ask(resolver, Queries.recursive(asked), Patience.once(timeout)))
                                .run())
                .thenApply(series -> new Samples(vantage.name(), question, series));
    }

    public CompletableFuture<SearchReplay> replaySearch(Target target, Name meant) {
        return new Searching(vantage, target, meant, this::lookUpAsStub).run();
    }

    /** Stubs go on to the next resolver after an error or silence, and never after a denial. */
    private CompletableFuture<Outcome> lookUpAsStub(Question question) {
        CompletableFuture<Outcome> outcome = completedFuture(new Outcome.Silence(Outcome.Silence.Kind.TIMEOUT));
        for (ServerAddress resolver : servers.keySet()) {
            outcome = outcome.thenCompose(known -> known instanceof Outcome.Answer || known instanceof Outcome.Denial
                    ? completedFuture(known)
                    : ask(resolver, Queries.recursive(question), Patience.urgent(timeout))
                            .thenApply(response -> Replies.ofResolver(question, response)));
        }
        return outcome;
    }

    /** Empty if the target has no endpoint. */
    public CompletableFuture<Optional<EndpointVisit>> visit(Target target, Observation seen) {
        return Endpoints.visit(target, seen, timeout);
    }

    /** Any reply, even a refusal, shows that a resolver is there. */
    public CompletableFuture<Pulse> pulse() {
        return Futures.each(
                        servers.keySet(),
                        resolver -> Futures.firstMatching(
                                        vitalSigns().stream()
                                                .map(query -> ask(resolver, query, Patience.urgent(timeout)))
                                                .toList(),
                                        Response.Received.class::isInstance)
                                .thenApply(response ->
                                        Optional.of(resolver).filter(unused -> response instanceof Response.Missed)))
                .thenApply(silent -> new Pulse(
                        vantage.name(),
                        silent.stream().flatMap(Optional::stream).toList()));
    }

    private List<Message> vitalSigns() {
        List<Message> queries =
                new ArrayList<>(List.of(Queries.version(), Queries.direct(new Question(Name.ROOT, RecordType.NS))));
        if (vantage.kind() == Vantage.Kind.CLUSTER) {
            // CoreDNS forwards the others, and so is silent on them while its upstream is.
            Name apiServer = Name.of("kubernetes.default.svc")
                    .under(vantage.resolvConf().clusterDomain().orElse(Suffixes.CLUSTER_LOCAL));
            queries.add(Queries.recursive(new Question(apiServer, RecordType.A)));
        }
        return queries;
    }

    private CompletableFuture<Response> ask(ServerAddress resolver, Message query, Patience patience) {
        return client.ask(Objects.requireNonNull(servers.get(resolver)), query, patience);
    }
}
