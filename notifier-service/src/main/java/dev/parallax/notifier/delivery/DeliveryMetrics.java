package dev.parallax.notifier.delivery;

import com.google.common.collect.Sets;
import dev.parallax.core.event.DeliveryEvent;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Labels hold only receivers' names and fixed words, so the configuration bounds the number of series. */
final class DeliveryMetrics {
    private final MeterRegistry meters;
    private final Set<String> shown = new HashSet<>();
    private volatile Map<String, Integer> backlog = Map.of();

    DeliveryMetrics(MeterRegistry meters) {
        this.meters = meters;
    }

    /** Starts each receiver's series at zero: Prometheus sees no increase in a counter that first appears at one. */
    void show(Set<String> receivers, Map<String, Integer> pending) {
        backlog = pending;
        for (String receiver : Sets.union(receivers, pending.keySet())) {
            if (shown.add(receiver)) {
                Gauge.builder("parallax.deliveries.pending", () -> backlog.getOrDefault(receiver, 0))
                        .description("Alerts not yet delivered or given up")
                        .tag("receiver", receiver)
                        .register(meters);
                retries(receiver).increment(0);
                Stream.of(DeliveryEvent.Result.values())
                        .forEach(result -> results(receiver, result).increment(0));
            }
        }
    }

    void retried(String receiver) {
        retries(receiver).increment();
    }

    void finished(DeliveryEvent event) {
        results(event.receiver(), event.result()).increment();
    }

    void repeated(DeliveryEvent event) {
        Counter.builder("parallax.delivery.repeats")
                .description("Alerts said again to a receiver that forgets them")
                .tags("receiver", event.receiver(), "result", event.result().word())
                .register(meters)
                .increment();
    }

    void heartbeat(boolean delivered) {
        Counter.builder("parallax.heartbeats")
                .description("Calls to the heartbeat URL")
                .tag("result", (delivered ? DeliveryEvent.Result.DELIVERED : DeliveryEvent.Result.FAILED).word())
                .register(meters)
                .increment();
    }

    private Counter retries(String receiver) {
        return Counter.builder("parallax.delivery.retries")
                .description("Failed attempts that will be repeated")
                .tag("receiver", receiver)
                .register(meters);
    }

    private Counter results(String receiver, DeliveryEvent.Result result) {
        return Counter.builder("parallax.deliveries")
                .description("Alerts by their final result")
                .tags("receiver", receiver, "result", result.word())
                .register(meters);
    }
}
