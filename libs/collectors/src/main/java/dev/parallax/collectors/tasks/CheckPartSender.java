package dev.parallax.collectors.tasks;

import dev.parallax.core.event.Task;
import dev.parallax.core.fact.CheckPart;
import dev.parallax.core.fact.Fact;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sends the facts of one task of a check on demand as its numbered parts. */
final class CheckPartSender {
    private final Task.OnDemand onDemand;
    private final Consumer<Fact> sink;
    private final AtomicInteger sent = new AtomicInteger();

    CheckPartSender(Task.OnDemand onDemand, Consumer<Fact> sink) {
        this.onDemand = onDemand;
        this.sink = sink;
    }

    CompletableFuture<Void> run(Function<Consumer<Fact>, CompletableFuture<?>> work) {
        send(null);
        return work.apply(this::send).thenRun(() -> send(null));
    }

    private void send(@Nullable Fact fact) {
        sink.accept(new CheckPart(onDemand.check(), onDemand.errand(), sent.getAndIncrement(), fact));
    }
}
