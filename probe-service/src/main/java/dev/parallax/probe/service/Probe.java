package dev.parallax.probe.service;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.parallax.core.config.Configuration;
import dev.parallax.core.config.LiveConfiguration;
import dev.parallax.core.config.Purpose;
import dev.parallax.core.config.VantageSettings;
import dev.parallax.core.event.Request;
import dev.parallax.core.fact.Heartbeat;
import dev.parallax.messaging.ServiceConfiguration;
import dev.parallax.probe.collect.Stations;
import dev.parallax.probe.schedule.Expiry;
import dev.parallax.probe.schedule.Outbound;
import dev.parallax.probe.schedule.Rounds;
import dev.parallax.probe.schedule.SteadyClock;
import dev.parallax.probe.schedule.Triage;
import dev.parallax.probe.wire.DnsClient;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Instant;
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

    private final SteadyClock clock = new SteadyClock(Instant.now(), System::nanoTime);
    private final Expiry expiry = new Expiry(clock);
    private final DnsClient client = new DnsClient();
    private final Outbound outbound = new Outbound(clock);
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(new ThreadFactoryBuilder()
            .setDaemon(true)
            .setNameFormat("heartbeat")
            .build());
    private final List<String> vantageNames;
    private final LiveConfiguration configuration;
    private final Rounds rounds = new Rounds(outbound);
    private final ProbeMetrics metrics;
    private volatile Stations stations;

    Probe(
            @ConfigProperty(name = "parallax.config") Optional<String> file,
            @ConfigProperty(name = "parallax.vantage") Optional<List<String>> vantages,
            MeterRegistry registry) {
        vantageNames = vantages.orElse(List.of());
        configuration = ServiceConfiguration.open(file, Purpose.probe(vantageNames));
        metrics = new ProbeMetrics(registry, rounds, outbound);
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
        own.forEach(vantage -> metrics.add(vantage.name()));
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
        for (Heartbeat heartbeat : stations.heartbeats()) {
            outbound.add(heartbeat.at(rounds.pace(heartbeat.vantage().name()).orElse(null)), null);
        }
    }

    Rounds rounds() {
        return rounds;
    }

    Outbound outbound() {
        return outbound;
    }

    boolean isRunning() {
        return client.isRunning() && rounds.isRunning();
    }

    void answer(List<Request> requests) {
        for (Request request : expiry.unexpired(requests)) {
            var unused = stations.perform(
                            Triage.withinBudget(stations.resolvers(), request.tasks()),
                            fact -> rounds.answer(fact, request.issuedAt()))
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
