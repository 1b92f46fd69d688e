package dev.parallax.collectors.endpoint;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.parallax.collectors.wire.Futures;
import dev.parallax.core.fact.EndpointVisit;
import dev.parallax.core.fact.Observation;
import dev.parallax.core.watch.Target;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Visits targets' endpoints at the addresses that a vantage resolved, on a bounded number of threads. */
public final class Endpoints {
    private static final int THREADS = 32;
    private static final int MOST_ADDRESSES = 4;
    /** Longer than a lookup's, since a service has more to do than a resolver. */
    private static final Duration SHORTEST_TIMEOUT = Duration.ofSeconds(3);

    private static final ThreadPoolExecutor POOL = new ThreadPoolExecutor(
            THREADS,
            THREADS,
            1,
            TimeUnit.MINUTES,
            new LinkedBlockingQueue<>(),
            new ThreadFactoryBuilder()
                    .setDaemon(true)
                    .setNameFormat("endpoint-%d")
                    .build());

    static {
        POOL.allowCoreThreadTimeOut(true);
    }

    private Endpoints() {}

    /** Empty if the target has no endpoint. A name that did not resolve gives a visit without attempts. */
    public static CompletableFuture<Optional<EndpointVisit>> visit(Target target, Observation seen, Duration timeout) {
        URI endpoint = target.endpoint();
        if (endpoint == null || !target.type().isAddress()) {
            return completedFuture(Optional.empty());
        }
        List<String> addresses =
                seen.outcome().values().stream().limit(MOST_ADDRESSES).toList();
        return Futures.each(
                        addresses,
                        address -> CompletableFuture.supplyAsync(
                                () -> attempt(new EndpointRequest(
                                        endpoint, address, Comparators.max(timeout, SHORTEST_TIMEOUT))),
                                POOL))
                .thenApply(attempts -> Optional.of(new EndpointVisit(
                        seen.vantage(),
                        seen.question(),
                        Target.withoutQuery(endpoint),
                        attempts.stream().filter(Endpoints::wasPossible).toList())));
    }

    /** One bad reply is no outage, and asking again is cheap unless the first try timed out. */
    private static EndpointVisit.Attempt attempt(EndpointRequest send) {
        EndpointVisit.Attempt first = send.attempt();
        return first.works() || first.result().equals("times out") ? first : send.attempt();
    }

    /** A host without IPv6 learns nothing about the endpoint. */
    private static boolean wasPossible(EndpointVisit.Attempt attempt) {
        return !(attempt.address().contains(":") && attempt.result().startsWith("cannot be reached"));
    }
}
