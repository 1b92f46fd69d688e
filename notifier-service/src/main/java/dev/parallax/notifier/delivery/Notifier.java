package dev.parallax.notifier.delivery;

import dev.parallax.channels.send.Channel;
import dev.parallax.channels.silence.Silences;
import dev.parallax.core.config.Configuration;
import dev.parallax.core.config.Receiver;
import dev.parallax.core.event.DeliveryEvent;
import dev.parallax.core.event.IncidentEvent;
import dev.parallax.core.event.Liveness;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jdbi.v3.core.Jdbi;

/**
 * One replica. {@link AlertPlanner} skips what was seen, silences, routes and queues; {@link TimedAlerts} queues what time
 * calls for; {@link Dispatcher} claims; {@link DeliverySender} sends and records; {@link ResultOutbox} reports.
 */
public final class Notifier implements AutoCloseable {
    private final Jdbi database;
    private final Supplier<Configuration> configuration;
    private final Function<Receiver, Channel> channels;
    private final NotifierInputs inputs;
    private final InstantSource clock;
    private final DatabaseRetry retry = new DatabaseRetry();
    private final Dispatcher dispatcher;
    private final DeadMansSwitch heartbeat;
    private final List<Loop> loops;

    public Notifier(
            Jdbi database,
            Supplier<Configuration> configuration,
            Function<Receiver, Channel> channels,
            NotifierInputs inputs,
            Function<DeliveryEvent, CompletableFuture<Void>> publisher,
            MeterRegistry meters,
            InstantSource clock) {
        this.database = database;
        this.configuration = configuration;
        this.channels = channels;
        this.inputs = inputs;
        this.clock = clock;
        DeliveryQueue queue = new DeliveryQueue(database, clock);
        DeliveryMetrics metrics = new DeliveryMetrics(meters);
        Loop reporting = new Loop("publishing results", new ResultOutbox(database, publisher)::publish);
        DeliverySender sender = new DeliverySender(queue, retry, metrics, reporting::wake, clock);
        dispatcher = new Dispatcher(queue, sender, configuration, channels, metrics, clock);
        heartbeat = new DeadMansSwitch(database, configuration, this::works, metrics, clock);
        TimedAlerts followUps = new TimedAlerts(database, configuration, channels, inputs, clock);
        loops = List.of(
                reporting,
                new Loop("following up on incidents", () -> dispatchIf(followUps.releaseAndRemind())),
                new Loop("repeating alerts", () -> dispatchIf(followUps.repeat())),
                new Loop("pruning old incidents", new ClosedIncidentPruning(database, clock)::pruneSome),
                new Loop("calling the heartbeat URL", heartbeat::beatIfAlive));
    }

    public void start() {
        loops.forEach(Loop::start);
        dispatcher.start();
    }

    /** Returns once the events' deliveries are stored, however long the database is away. */
    public void take(List<IncidentEvent> events) throws InterruptedException {
        Silences silences = inputs.silences();
        retry.untilDone(() -> database.useTransaction(handle -> events.forEach(
                new AlertPlanner(handle, configuration.get(), channels, silences, clock.instant())::take)));
        dispatcher.wake();
    }

    public void hear(Liveness liveness) {
        heartbeat.hear(liveness);
    }

    private boolean works() {
        return inputs.areConsumed() && !retry.isWaiting() && dispatcher.isWorking();
    }

    private void dispatchIf(boolean queued) {
        if (queued) {
            dispatcher.wake();
        }
    }

    @Override
    public void close() {
        dispatcher.close();
        loops.forEach(Loop::close);
        retry.close();
    }
}
