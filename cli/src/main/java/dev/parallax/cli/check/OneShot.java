package dev.parallax.cli.check;

import dev.parallax.core.event.Task;
import dev.parallax.core.fact.Fact;
import dev.parallax.core.fact.Heartbeat;
import dev.parallax.diagnosis.evidence.Evidence;
import dev.parallax.diagnosis.evidence.Watch;
import dev.parallax.diagnosis.inquiry.Inquest;
import dev.parallax.diagnosis.inquiry.Witnesses;
import dev.parallax.probe.collect.Stations;
import dev.parallax.probe.wire.DnsClient;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/** An inquest whose queries this process sends itself. */
public final class OneShot implements Witnesses {
    private final Stations stations;
    private final Runnable onStop;

    private OneShot(Stations stations, Runnable onStop) {
        this.stations = stations;
        this.onStop = onStop;
    }

    public static Evidence collect(Watch watch, Stations stations, Duration timeout, Clock clock)
            throws InterruptedException {
        return Inquest.collect(watch, new OneShot(stations, () -> {}), timeout, clock);
    }

    static Evidence collect(CheckOptions.Plan plan, Duration timeout) throws InterruptedException {
        try (DnsClient client = new DnsClient();
                Stations stations = new Stations(client, plan.vantages(), plan.configuration())) {
            return Inquest.collect(plan.watch(), new OneShot(stations, client::close), timeout, Clock.systemUTC());
        }
    }

    @Override
    public List<Heartbeat> heartbeats() {
        return stations.heartbeats();
    }

    @Override
    public CompletableFuture<Void> perform(String vantage, List<Task> tasks, Consumer<Fact> sink) {
        return stations.perform(tasks, sink);
    }

    @Override
    public boolean await(CompletableFuture<?> work, long nanos) throws InterruptedException {
        try {
            work.get(nanos, TimeUnit.NANOSECONDS);
            return true;
        } catch (ExecutionException e) {
            throw new IllegalStateException("Collecting evidence failed", e.getCause());
        } catch (TimeoutException e) {
            return false;
        }
    }

    @Override
    public void stop() {
        onStop.run();
    }
}
