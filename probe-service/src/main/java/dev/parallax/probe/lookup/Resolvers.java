package dev.parallax.probe.lookup;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.ServerAddress;
import dev.parallax.core.fact.EndpointVisit;
import dev.parallax.core.fact.Observation;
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
import java.util.Set;
import java.util.concurrent.CompletableFuture;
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

    Set<ServerAddress> addresses() {
        return servers.keySet();
    }

    Duration timeout() {
        return timeout;
    }

    Patience routine() {
        return routine;
    }

    /** A lookup ahead of those of the rounds that wait for the budget. */
    public CompletableFuture<Observation> observeNow(Target target) {
        Patience patience = Patience.urgent(timeout);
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

    /** Empty if the target has no endpoint. */
    public CompletableFuture<Optional<EndpointVisit>> visit(Target target, Observation seen) {
        return Endpoints.visit(target, seen, timeout);
    }

    CompletableFuture<Response> ask(ServerAddress resolver, Message query, Patience patience) {
        return client.ask(Objects.requireNonNull(servers.get(resolver)), query, patience);
    }
}
