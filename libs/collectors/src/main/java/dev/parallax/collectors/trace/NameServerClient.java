package dev.parallax.collectors.trace;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.base.Suppliers;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.parallax.collectors.wire.BudgetedServer;
import dev.parallax.collectors.wire.DnsClient;
import dev.parallax.collectors.wire.Futures;
import dev.parallax.collectors.wire.Queries;
import dev.parallax.collectors.wire.ReplyReader;
import dev.parallax.collectors.wire.Response;
import dev.parallax.collectors.wire.RetryPolicy;
import dev.parallax.core.config.Configuration;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.ServerAddress;
import java.net.InetAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.xbill.DNS.DSRecord;
import org.xbill.DNS.Message;

/** One vantage's direct line to name servers, each with a budget. It keeps only what the roots show. */
public final class NameServerClient {
    private static final int MOST_SERVERS = 10_000;
    private static final int FALLBACKS = 3;

    private final DnsClient client;
    private final List<NameServerAddress> roots;
    private final Map<InetAddress, ServerAddress> redirects;
    private final Supplier<List<DSRecord>> trustAnchors;
    private final int queriesPerSecond;
    private final Duration timeout;
    private final Duration recheckPause;
    private final Cache<ServerAddress, BudgetedServer> servers;
    private final Cache<Name, Referral> topLevelDomains;
    private final boolean onTheInternet;
    private final boolean skipsPrivate;
    private final AtomicBoolean ipv6Alone;
    private final Interception interception;

    public NameServerClient(
            DnsClient client, Configuration.Dns dns, int queriesPerSecond, Duration timeout, Duration recheckPause) {
        this.client = client;
        this.roots = RootServers.of(dns.rootServers());
        this.redirects = dns.redirects();
        this.trustAnchors = Suppliers.memoize(() -> TrustAnchors.of(dns));
        this.queriesPerSecond = queriesPerSecond;
        this.timeout = timeout;
        this.recheckPause = recheckPause;
        this.servers = CacheBuilder.newBuilder().maximumSize(MOST_SERVERS).build();
        this.topLevelDomains = CacheBuilder.newBuilder()
                .maximumSize(MOST_SERVERS)
                .expireAfterWrite(Duration.ofMinutes(10))
                .build();
        this.onTheInternet = dns.rootServers().isEmpty();
        this.skipsPrivate = false;
        this.ipv6Alone = new AtomicBoolean();
        this.interception = new Interception(
                roots, !onTheInternet, (root, query) -> send(root, query, RetryPolicy.urgent(timeout)));
    }

    private NameServerClient(NameServerClient shared) {
        this.client = shared.client;
        this.roots = shared.roots;
        this.redirects = shared.redirects;
        this.trustAnchors = shared.trustAnchors;
        this.queriesPerSecond = shared.queriesPerSecond;
        this.timeout = shared.timeout;
        this.recheckPause = shared.recheckPause;
        this.servers = shared.servers;
        this.topLevelDomains = shared.topLevelDomains;
        this.onTheInternet = shared.onTheInternet;
        this.skipsPrivate = shared.onTheInternet;
        this.ipv6Alone = shared.ipv6Alone;
        this.interception = shared.interception;
    }

    /**
     * The same line and budgets, for names that the operator did not choose. Whoever owns such a name chooses its
     * servers' addresses, and must not steer queries into the probe's network. Configured roots may well be in there.
     */
    public NameServerClient forStrangers() {
        return new NameServerClient(this);
    }

    boolean skips(NameServerAddress host) {
        return skipsPrivate && PrivateAddresses.contain(host.address().ip());
    }

    /** Whether the roots last answered over IPv6, which is tried only without IPv4. */
    boolean hasIpv6Alone() {
        return ipv6Alone.get();
    }

    /** Where to ask a server. IPv4 comes first while it works, since many hosts have an IPv6 route that leads nowhere. */
    List<NameServerAddress> hosts(Name server, Collection<String> addresses) {
        return NameServerAddress.of(server, addresses, hasIpv6Alone());
    }

    /** How long one reply is waited for before something else is tried as well. */
    Duration patience() {
        return timeout.dividedBy(5);
    }

    List<NameServerAddress> roots() {
        return roots;
    }

    /** Referrals from the root, which are the same for every trace and change over years. */
    Map<Name, Referral> topLevelDomains() {
        return topLevelDomains.asMap();
    }

    CompletableFuture<Response> ask(NameServerAddress host, Question question, TraceBudget allowance) {
        return ask(host, Queries.direct(question), allowance);
    }

    CompletableFuture<Response> ask(NameServerAddress host, Message query, TraceBudget allowance) {
        return ask(host, query, RetryPolicy.urgent(timeout), allowance);
    }

    List<DSRecord> trustAnchors() {
        return trustAnchors.get();
    }

    /** How long servers that disagree get to catch up before they are asked again. */
    Duration pause() {
        return recheckPause;
    }

    /** Asks one of a zone's servers and, if that does not help soon, a few more at once. */
    CompletableFuture<Response> askAny(
            Name zone, List<NameServerAddress> hosts, Question question, TraceBudget allowance) {
        Predicate<Response> helps =
                response -> Referral.in(response, zone, question.name()).isPresent()
                        || isAuthoritative(ReplyReader.ofNameserver(question, response));
        return askAny(hosts, () -> Queries.direct(question), helps, allowance);
    }

    CompletableFuture<Response> askAny(
            List<NameServerAddress> hosts, Supplier<Message> query, Predicate<Response> helps, TraceBudget allowance) {
        List<NameServerAddress> order = new ArrayList<>(hosts);
        order.removeIf(this::skips);
        if (order.isEmpty()) {
            return CompletableFuture.failedFuture(new TraceBlockedException(NameServerAddress.whySkipped(hosts)));
        }
        Collections.shuffle(order, ThreadLocalRandom.current());
        // The roots are always tried over IPv4 first, which is how its return is noticed.
        boolean atRoots = hosts.equals(roots);
        boolean ipv6First = !atRoots && hasIpv6Alone();
        List<NameServerAddress> first =
                order.stream().filter(host -> host.isIpv6() == ipv6First).toList();
        List<NameServerAddress> second =
                order.stream().filter(host -> host.isIpv6() != ipv6First).toList();
        if (first.isEmpty() || second.isEmpty()) {
            return askInTurn(order, query, helps, allowance)
                    .thenApply(response -> noted(atRoots, order.get(0).isIpv6(), response));
        }
        return askInTurn(first, query, helps, allowance)
                .thenCompose(response -> helps.test(response)
                        ? completedFuture(noted(atRoots, ipv6First, response))
                        : askInTurn(second, query, helps, allowance)
                                .thenApply(other -> helps.test(other) ? noted(atRoots, !ipv6First, other) : response));
    }

    /** Learns from a root's reply which family this host can use. */
    private Response noted(boolean atRoots, boolean overIpv6, Response response) {
        if (atRoots && response instanceof Response.Received) {
            ipv6Alone.set(overIpv6);
        }
        return response;
    }

    private CompletableFuture<Response> askInTurn(
            List<NameServerAddress> hosts, Supplier<Message> query, Predicate<Response> helps, TraceBudget allowance) {
        List<NameServerAddress> order = new ArrayList<>(hosts);
        return ask(order.get(0), query.get(), RetryPolicy.once(patience()), allowance)
                .thenCompose(response -> {
                    if (helps.test(response)) {
                        return completedFuture(response);
                    }
                    Collections.rotate(order, -1);
                    return Futures.firstMatching(
                            order.stream()
                                    .limit(FALLBACKS)
                                    .map(host -> ask(host, query.get(), allowance))
                                    .toList(),
                            helps);
                });
    }

    static boolean isAuthoritative(Outcome outcome) {
        return outcome instanceof Outcome.Answer || outcome instanceof Outcome.Denial;
    }

    private CompletableFuture<Response> ask(
            NameServerAddress host, Message query, RetryPolicy retryPolicy, TraceBudget allowance) {
        if (skips(host)) {
            return CompletableFuture.failedFuture(
                    new TraceBlockedException(NameServerAddress.whySkipped(List.of(host))));
        }
        allowance.spend();
        return send(host, query, retryPolicy).thenCompose(interception::screen);
    }

    private CompletableFuture<Response> send(NameServerAddress host, Message query, RetryPolicy retryPolicy) {
        ServerAddress address = redirects.getOrDefault(host.address().ip(), host.address());
        return client.ask(
                servers.asMap().computeIfAbsent(address, unused -> new BudgetedServer(address, queriesPerSecond)),
                query,
                retryPolicy);
    }
}
