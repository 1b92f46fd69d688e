package dev.parallax.collectors.provider;

import dev.parallax.collectors.wire.Futures;
import dev.parallax.core.event.Task;
import dev.parallax.core.fact.ProviderFact;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Reads one provider. Each of its APIs has a queue of its own, so that a slow or denied one holds up no other. */
public final class ProviderReader implements AutoCloseable {
    private final List<ApiTaskQueue<?>> lanes = new ArrayList<>();
    private final Runnable onClose;

    public ProviderReader(Runnable onClose) {
        this.onClose = onClose;
    }

    public <T extends Task.OfProvider> ProviderReader serving(Class<T> tasks, ProviderApi<T> source) {
        lanes.add(new ApiTaskQueue<>(tasks, source));
        return this;
    }

    /** The sink gets each fact as soon as it is known. */
    public CompletableFuture<Void> perform(List<Task.OfProvider> tasks, Consumer<? super ProviderFact> sink) {
        return Futures.allDone(lanes.stream()
                .flatMap(lane -> lane.add(tasks).stream())
                .map(fact -> fact.thenAccept(sink))
                .toList());
    }

    @Override
    public void close() {
        lanes.forEach(ApiTaskQueue::close);
        onClose.run();
    }
}
