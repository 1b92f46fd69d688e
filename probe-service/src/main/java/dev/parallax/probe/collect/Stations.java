package dev.parallax.probe.collect;

import static java.util.stream.Collectors.groupingBy;

import dev.parallax.core.config.Configuration;
import dev.parallax.core.config.VantageSettings;
import dev.parallax.core.event.Task;
import dev.parallax.core.fact.Fact;
import dev.parallax.core.fact.Heartbeat;
import dev.parallax.probe.lookup.Resolvers;
import dev.parallax.probe.wire.DnsClient;
import dev.parallax.probe.wire.Futures;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Turns tasks into facts at this process's vantages. The probe service and {@code check} both look through it. */
public final class Stations implements AutoCloseable {
    private final Map<String, Station> stations = new LinkedHashMap<>();

    public Stations(DnsClient client, List<VantageSettings> vantages, Configuration configuration) {
        vantages.forEach(settings -> stations.put(settings.name(), new Station(client, settings, configuration)));
    }

    public List<Heartbeat> heartbeats() {
        return stations.values().stream().map(Station::heartbeat).toList();
    }

    public List<Resolvers> resolvers() {
        return stations.values().stream().map(Station::resolvers).toList();
    }

    /** The sink gets a cluster's state whenever its watched objects change it, on any thread. */
    public void onClusterChange(Consumer<Fact> sink) {
        stations.values().forEach(station -> station.cluster().ifPresent(cluster -> cluster.onChange(sink)));
    }

    /** Does the tasks of its own vantages. The sink gets each fact as it comes, on any thread, and must not block. */
    public CompletableFuture<Void> perform(List<Task> tasks, Consumer<Fact> sink) {
        Map<String, List<Task>> byVantage = tasks.stream().collect(groupingBy(Task::vantage));
        return Futures.allDone(stations.entrySet().stream()
                .map(station -> station.getValue().perform(byVantage.getOrDefault(station.getKey(), List.of()), sink))
                .toList());
    }

    @Override
    public void close() {
        stations.values().forEach(Station::close);
    }
}
