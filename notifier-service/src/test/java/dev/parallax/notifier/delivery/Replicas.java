package dev.parallax.notifier.delivery;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.awaitility.Awaitility.await;

import dev.parallax.core.config.Configuration;
import dev.parallax.core.config.Receiver;
import dev.parallax.core.config.Route;
import dev.parallax.core.event.DeliveryEvent;
import dev.parallax.notifier.Channels;
import dev.parallax.notifier.Story;
import dev.parallax.sandbox.TestServers;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.flywaydb.core.Flyway;
import org.jdbi.v3.core.Jdbi;
import org.postgresql.ds.PGSimpleDataSource;

/** Notifiers on one fresh database, under a clock that moves only when told. */
final class Replicas implements AutoCloseable {
    final Jdbi database;
    final MeterRegistry meters = new SimpleMeterRegistry();
    final List<DeliveryEvent> results = new CopyOnWriteArrayList<>();
    final AtomicInteger refusedResults = new AtomicInteger();
    final AtomicInteger failedConnections = new AtomicInteger();
    volatile boolean kafkaIsAway;
    volatile boolean databaseIsAway;

    private final List<Notifier> running = new ArrayList<>();
    private final AtomicReference<Instant> now = new AtomicReference<>(Story.START);
    private volatile Configuration configuration = Configuration.EMPTY;

    Replicas() {
        var server = TestServers.postgres();
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setUrl(server.jdbcUrl());
        source.setUser(server.user());
        source.setPassword(server.password());
        Flyway.configure()
                .dataSource(source)
                .schemas("notifier")
                .locations("db/notifier")
                .load()
                .migrate();
        database = Jdbi.create(() -> {
            if (databaseIsAway) {
                failedConnections.incrementAndGet();
                return source.getConnection("no-such-role", "");
            }
            return source.getConnection();
        });
    }

    void configure(List<Route> routes, Receiver... receivers) {
        Configuration base = Configuration.EMPTY;
        configuration = new Configuration(
                base.defaults(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                base.dns(),
                base.diagnosis(),
                List.of(receivers),
                routes);
    }

    /** A replica that takes events, and delivers only once it is started. */
    Notifier create() {
        Notifier notifier = new Notifier(
                database, () -> configuration, new Channels(null, now::get), this::publish, meters, now::get);
        running.add(notifier);
        return notifier;
    }

    Notifier start() {
        Notifier notifier = create();
        notifier.start();
        return notifier;
    }

    DeliveryQueue queue() {
        return new DeliveryQueue(database, now::get);
    }

    void pass(Duration time) {
        now.updateAndGet(instant -> instant.plus(time));
    }

    void awaitRetries(int count) {
        await().pollInterval(Duration.ofMillis(20))
                .until(() -> meters.find("parallax.delivery.retries").counters().stream()
                                .mapToInt(counter -> (int) counter.count())
                                .sum()
                        == count);
    }

    /** Waits until nothing is left to send or to publish. */
    void settle() {
        await().atMost(Duration.ofSeconds(30))
                .until(() -> database.withHandle(handle -> handle.select(
                                "SELECT NOT EXISTS (SELECT FROM notifier.delivery) AND NOT EXISTS (SELECT FROM notifier.result)")
                        .mapTo(Boolean.class)
                        .one()));
    }

    private CompletableFuture<Void> publish(DeliveryEvent result) {
        if (kafkaIsAway) {
            refusedResults.incrementAndGet();
            return CompletableFuture.failedFuture(new IOException("no broker"));
        }
        results.add(result);
        return completedFuture(null);
    }

    @Override
    public void close() {
        running.forEach(Notifier::close);
    }
}
