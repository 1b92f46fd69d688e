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
import dev.parallax.probe.wire.Batch;
import dev.parallax.probe.wire.DnsClient;
import dev.parallax.probe.wire.Futures;
import dev.parallax.probe.wire.Patience;
import dev.parallax.probe.wire.Queries;
import dev.parallax.probe.wire.Receipt;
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
    private final int queriesPerSecond;
    private final Duration timeout;
    private final Patience routine;
    private final Map<ServerAddress, Server> servers = new LinkedHashMap<>();
    private final List<Server> inOrder;

    public Resolvers(DnsClient client, Vantage vantage, int queriesPerSecond, Duration timeout) {
        this.client = client;
        this.vantage = vantage;
        this.queriesPerSecond = queriesPerSecond;
        this.timeout = timeout;
        this.routine = Patience.routine(timeout);
        vantage.resolvConf()
                .resolvers()
                .forEach(address -> servers.put(address, new Server(address, queriesPerSecond)));
        inOrder = List.copyOf(servers.values());
    }

    public Vantage vantage() {
        return vantage;
    }

    /** The budget of each. */
    public int queriesPerSecond() {
        return queriesPerSecond;
    }

    /** How many queries the busiest has been sent. */
    public long transmissions() {
        return inOrder.stream().mapToLong(Server::transmissions).max().orElse(0);
    }

    /** How long a further urgent query would wait for the budget. */
    public Duration urgentBacklog() {
        long waiting = inOrder.stream().mapToInt(Server::urgentWaiting).max().orElse(0);
        return Duration.ofSeconds(waiting).dividedBy(queriesPerSecond);
    }

    /** How many lookups of the rounds have yet to be sent to the resolver that is furthest behind. */
    public int routineBacklog() {
        return inOrder.stream().mapToInt(Server::routineWaiting).max().orElse(0);
    }

    public Batch batch() {
        return new Batch(client);
    }

    List<Server> servers() {
        return inOrder;
    }

    Patience routine() {
        return routine;
    }

    /** A lookup that waits its turn. */
    public CompletableFuture<Observation> observe(Target target) {
        return observe(target, routine);
    }

    /** The same lookup, ahead of those that wait for the budget. */
    public CompletableFuture<Observation> observeNow(Target target) {
        return observe(target, Patience.urgent(timeout));
    }

    private CompletableFuture<Observation> observe(Target target, Patience patience) {
        List<Name> meanings = ShortNames.meanings(target, vantage.resolvConf());
        return tryFurther(target, meanings, observeAs(target, meanings.get(0), patience), patience);
    }

    /** Goes on from the first of a name's meanings to the others, for as long as a stub would. */
    CompletableFuture<Observation> tryFurther(
            Target target, List<Name> meanings, CompletableFuture<Observation> first, Patience patience) {
        CompletableFuture<Observation> best = first;
        for (Name meaning : meanings.subList(1, meanings.size())) {
            best = best.thenCompose(known -> leadsFurther(known)
                    ? observeAs(target, meaning, patience)
                            .thenApply(next -> next.outcome() instanceof Outcome.Answer ? next : known)
                    : completedFuture(known));
        }
        return best;
    }

    static boolean leadsFurther(Observation known) {
        return known.outcome() instanceof Outcome.Denial
                || (known.outcome() instanceof Outcome.Failure
                        && known.question().name().isSingleLabel());
    }

    private CompletableFuture<Observation> observeAs(Target target, Name name, Patience patience) {
        Message query = Queries.recursive(target.question().about(name));
        return Futures.each(inOrder, server -> client.exchange(server, query, patience))
                .thenApply(receipts -> read(target, name, receipts));
    }

    /** The receipts are in the order of the resolvers. */
    Observation read(Target target, Name askedAs, List<Receipt> receipts) {
        Question asked = target.question().about(askedAs);
        List<Observation.Lookup> lookups = new ArrayList<>(receipts.size());
        for (ServerAddress resolver : servers.keySet()) {
            Receipt receipt = receipts.get(lookups.size());
            lookups.add(new Observation.Lookup(
                    resolver, Replies.ofResolver(asked, receipt.response()), receipt.millis(), receipt.retried()));
        }
        return new Observation(vantage.name(), target.question(), askedAs, List.copyOf(lookups));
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
