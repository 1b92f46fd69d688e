package dev.parallax.probe.collect;

import dev.parallax.core.event.Task;
import dev.parallax.core.fact.CheckPart;
import dev.parallax.core.fact.Fact;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sends the facts of one errand of a check on demand as its numbered parts. */
final class Answering {
    private final Task.OnDemand errand;
    private final Consumer<Fact> sink;
    private final AtomicInteger sent = new AtomicInteger();

    Answering(Task.OnDemand errand, Consumer<Fact> sink) {
        this.errand = errand;
        this.sink = sink;
    }

    CompletableFuture<Void> run(Function<Consumer<Fact>, CompletableFuture<?>> work) {
        send(null);
        return work.apply(this::send).thenRun(() -> send(null));
    }

    private void send(@Nullable Fact fact) {
        sink.accept(new CheckPart(errand.check(), errand.errand(), sent.getAndIncrement(), fact));
    }
}
