package dev.parallax.probe.service;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.parallax.core.config.Configuration;
import dev.parallax.core.config.LiveConfiguration;
import dev.parallax.core.config.Purpose;
import dev.parallax.core.config.VantageSettings;
import dev.parallax.core.event.Request;
import dev.parallax.core.fact.Heartbeat;
import dev.parallax.core.fact.Observation;
import dev.parallax.messaging.ServiceConfiguration;
import dev.parallax.probe.collect.Stations;
import dev.parallax.probe.schedule.Outbound;
import dev.parallax.probe.schedule.Rounds;
import dev.parallax.probe.wire.DnsClient;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.logging.Logger;

/** This process's probe: its configuration, its rounds and its heartbeats. */
@Singleton
public class Probe {
    private static final Logger LOG = Logger.getLogger(Probe.class);

    private final Clock clock = Clock.systemUTC();
    private final DnsClient client = new DnsClient();
    private final Outbound outbound = new Outbound(clock);
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(new ThreadFactoryBuilder()
            .setDaemon(true)
            .setNameFormat("heartbeat")
            .build());
    private final List<String> vantageNames;
    private final LiveConfiguration configuration;
    private final Rounds rounds;
    private volatile Stations stations;

    Probe(
            @ConfigProperty(name = "parallax.config") Optional<String> file,
            @ConfigProperty(name = "parallax.vantage") Optional<List<String>> vantages,
            MeterRegistry metrics) {
        vantageNames = vantages.orElse(List.of());
        configuration = ServiceConfiguration.open(file, Purpose.probe(vantageNames));
        Counter checks = metrics.counter("parallax.checks");
        rounds = new Rounds(
                result -> {
                    if (result.fact() instanceof Observation) {
                        checks.increment();
                    }
                    outbound.offer(result.fact(), result.doubtful());
                },
                outbound::forget);
        metrics.gauge("parallax.checks.scheduled", rounds, Rounds::size);
        stations = stations();
        rounds.useVantages(stations.resolvers());
    }

    private Stations stations() {
        Configuration current = configuration.current();
        List<VantageSettings> own = current.vantagesOrThisMachine().stream()
                .filter(vantage -> vantageNames.isEmpty() || vantageNames.contains(vantage.name()))
                .toList();
        Stations made = new Stations(client, own, current);
        made.onClusterChange(fact -> outbound.add(fact, null));
        return made;
    }

    void start(@Observes StartupEvent start) {
        var unused = timer.scheduleWithFixedDelay(this::beat, 0, Heartbeat.PERIOD.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void beat() {
        try {
            if (configuration.refresh()) {
                Stations old = stations;
                stations = stations();
                rounds.useVantages(stations.resolvers());
                old.close();
            }
        } catch (RuntimeException e) {
            LOG.error("The new configuration cannot be used, and the last good one stays in force", e);
        }
        stations.heartbeats().forEach(heartbeat -> outbound.add(heartbeat, null));
    }

    Rounds rounds() {
        return rounds;
    }

    Outbound outbound() {
        return outbound;
    }

    boolean isRunning() {
        return client.isRunning();
    }

    void answer(Request request) {
        if (clock.instant().isBefore(request.expiresAt())) {
            var unused = stations.perform(request.tasks(), fact -> outbound.add(fact, request.issuedAt()))
                    .exceptionally(failure -> {
                        LOG.errorf(failure, "Request %s failed", request.id());
                        return null;
                    });
        }
    }

    @PreDestroy
    void stop() {
        timer.shutdownNow();
        rounds.close();
        stations.close();
        client.close();
    }
}
