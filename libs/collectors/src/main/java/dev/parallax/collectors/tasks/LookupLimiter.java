package dev.parallax.collectors.tasks;

import dev.parallax.collectors.wire.Futures;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Starts lookups as earlier ones end. With a large budget, thousands at once would overflow the resolver's socket, and
 * the loss would be reported as its fault.
 */
final class LookupLimiter {
    private static final int WIDTH = 128;

    /** Then a lookup makes room, so that a dead resolver does not cost a whole timeout for each window. */
    private static final Duration LONGEST_STAY = Duration.ofMillis(250);

    private LookupLimiter() {}

    static CompletableFuture<Void> run(List<Supplier<CompletableFuture<Void>>> lookups) {
        Queue<CompletableFuture<Void>> started = new ConcurrentLinkedQueue<>();
        Queue<Supplier<CompletableFuture<? extends Boolean>>> waiting = new ConcurrentLinkedQueue<>();
        for (Supplier<CompletableFuture<Void>> lookup : lookups) {
            waiting.add(() -> {
                CompletableFuture<Void> running = lookup.get();
                started.add(running);
                return running.thenApply(done -> true)
                        .completeOnTimeout(false, LONGEST_STAY.toMillis(), TimeUnit.MILLISECONDS);
            });
        }
        CompletableFuture<?>[] lanes = new CompletableFuture<?>[Math.min(WIDTH, lookups.size())];
        for (int lane = 0; lane < lanes.length; lane++) {
            lanes[lane] = Futures.drain(waiting, inTime -> {});
        }
        return CompletableFuture.allOf(lanes).thenCompose(all -> Futures.allDone(started));
    }
}
