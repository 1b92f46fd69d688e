package dev.parallax.notifier.delivery;

import dev.parallax.core.config.Configuration;
import dev.parallax.core.config.Receiver;
import dev.parallax.core.event.DeliveryEvent;
import dev.parallax.core.event.IncidentEvent;
import dev.parallax.notifier.channel.Channel;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jdbi.v3.core.Jdbi;

/** One replica: {@link Intake} routes and stores, {@link Dispatcher} claims, {@link Courier} sends, {@link Results} reports. */
public final class Notifier implements AutoCloseable {
    private final Supplier<Configuration> configuration;
    private final DatabaseRetry retry = new DatabaseRetry();
    private final Intake intake;
    private final Dispatcher dispatcher;
    private final Loop reporting;

    public Notifier(
            Jdbi database,
            Supplier<Configuration> configuration,
            Function<Receiver, Channel> channels,
            Function<DeliveryEvent, CompletableFuture<Void>> publisher,
            MeterRegistry meters,
            InstantSource clock) {
        this.configuration = configuration;
        DeliveryQueue queue = new DeliveryQueue(database, clock);
        DeliveryMetrics metrics = new DeliveryMetrics(meters);
        intake = new Intake(database, clock);
        reporting = new Loop("publishing results", new Results(database, publisher)::publish);
        Courier courier = new Courier(queue, retry, metrics, reporting::wake, clock);
        dispatcher = new Dispatcher(queue, courier, configuration, channels, metrics, clock);
    }

    public void start() {
        reporting.start();
        dispatcher.start();
    }

    /** Returns once the events' deliveries are stored, however long the database is away. */
    public void take(List<IncidentEvent> events) throws InterruptedException {
        retry.untilDone(() -> intake.store(events, configuration.get()));
        dispatcher.wake();
    }

    @Override
    public void close() {
        dispatcher.close();
        reporting.close();
        retry.close();
    }
}
