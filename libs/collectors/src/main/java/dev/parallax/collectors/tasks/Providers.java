package dev.parallax.collectors.tasks;

import static java.util.stream.Collectors.groupingBy;

import dev.parallax.collectors.aws.Aws;
import dev.parallax.collectors.google.Google;
import dev.parallax.collectors.provider.ApiRetries;
import dev.parallax.collectors.provider.ProviderReader;
import dev.parallax.collectors.rdap.Rdap;
import dev.parallax.collectors.wire.Futures;
import dev.parallax.core.config.Provider;
import dev.parallax.core.event.Task;
import dev.parallax.core.fact.Fact;
import dev.parallax.core.fact.Heartbeat;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** The providers that one vantage reads. */
final class Providers implements AutoCloseable {
    private final Map<String, ProviderReader> readers = new HashMap<>();
    private final List<Heartbeat.Reads> reads = new ArrayList<>();

    Providers(String vantage, List<Provider> providers) {
        boolean onlyAccount =
                providers.stream().filter(Provider.Aws.class::isInstance).count() == 1;
        for (Provider provider : providers) {
            int rank = provider.readBy().indexOf(vantage);
            if (rank < 0) {
                continue;
            }
            if (provider instanceof Provider.Aws aws) {
                add(provider, rank, Heartbeat.Api.AWS, Aws.reader(aws, onlyAccount, ApiRetries.STANDARD));
            } else if (provider instanceof Provider.CloudDns cloudDns) {
                add(provider, rank, Heartbeat.Api.CLOUD_DNS, Google.reader(cloudDns, ApiRetries.STANDARD));
            } else if (provider instanceof Provider.Rdap rdap) {
                add(provider, rank, Heartbeat.Api.RDAP, Rdap.reader(rdap, ApiRetries.STANDARD));
            }
        }
    }

    private void add(Provider provider, int rank, Heartbeat.Api api, ProviderReader reader) {
        readers.put(provider.name(), reader);
        reads.add(new Heartbeat.Reads(provider.name(), rank, api));
    }

    List<Heartbeat.Reads> reads() {
        return List.copyOf(reads);
    }

    /** Passes over the tasks that are not its own. */
    CompletableFuture<Void> perform(List<Task> tasks, Consumer<Fact> sink) {
        Map<String, List<Task.OfProvider>> byProvider = tasks.stream()
                .filter(Task.OfProvider.class::isInstance)
                .map(Task.OfProvider.class::cast)
                .collect(groupingBy(Task.OfProvider::provider));
        return Futures.allDone(readers.entrySet().stream()
                .map(reader -> reader.getValue().perform(byProvider.getOrDefault(reader.getKey(), List.of()), sink))
                .toList());
    }

    @Override
    public void close() {
        readers.values().forEach(ProviderReader::close);
    }
}
