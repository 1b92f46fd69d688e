package dev.parallax.collectors.wire;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.collect.Lists;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Joins queries that run side by side. */
public final class Futures {
    private Futures() {}

    /** Starts one for each item, and gives their results in the same order. */
    public static <A, B> CompletableFuture<List<B>> each(Collection<A> items, Function<A, CompletableFuture<B>> start) {
        return all(items.stream().map(start).toList());
    }

    /** Their results, in the same order. */
    public static <T> CompletableFuture<List<T>> all(List<CompletableFuture<T>> running) {
        if (running.size() == 1) {
            return running.get(0).thenApply(Collections::singletonList);
        }
        return allDone(running)
                .thenApply(done -> Collections.unmodifiableList(
                        new ArrayList<>(Lists.transform(running, CompletableFuture::join))));
    }

    /** Ends when all have, and fails if any has. */
    public static CompletableFuture<Void> allDone(Collection<? extends CompletableFuture<?>> running) {
        return CompletableFuture.allOf(running.toArray(CompletableFuture<?>[]::new));
    }

    /** The earliest result that passes the test; if none does, the first one's. */
    public static <T> CompletableFuture<T> firstMatching(List<CompletableFuture<T>> running, Predicate<T> test) {
        CompletableFuture<T> winner = new CompletableFuture<>();
        CompletableFuture<T> fallback = each(
                        running,
                        one -> one.thenApply(result -> {
                            if (test.test(result)) {
                                winner.complete(result);
                            }
                            return result;
                        }))
                .thenApply(results -> results.stream().filter(test).findFirst().orElse(results.get(0)));
        return winner.applyToEither(fallback, Function.identity());
    }

    /** Runs jobs from the queue one after another until it is empty. Several calls on one queue share its jobs. */
    public static <T> CompletableFuture<Void> drain(
            Queue<Supplier<CompletableFuture<? extends T>>> jobs, Consumer<T> sink) {
        CompletableFuture<Void> drained = new CompletableFuture<>();
        runNext(jobs, sink, drained);
        return drained;
    }

    /** Loops over jobs that end at once, where recursion would overflow the stack. */
    private static <T> void runNext(
            Queue<Supplier<CompletableFuture<? extends T>>> jobs, Consumer<T> sink, CompletableFuture<Void> drained) {
        for (var job = jobs.poll(); job != null; job = jobs.poll()) {
            CompletableFuture<Void> step =
                    completedFuture(job).thenCompose(start -> start.get().thenAccept(sink));
            if (!step.isDone() || step.isCompletedExceptionally()) {
                var unused = step.whenComplete((done, failure) -> {
                    if (failure == null) {
                        runNext(jobs, sink, drained);
                    } else {
                        drained.completeExceptionally(failure);
                    }
                });
                return;
            }
        }
        drained.complete(null);
    }

    /** Starts the work for a key unless it has been started. The work may itself ask for other keys. */
    public static <K, T> CompletableFuture<T> once(
            Map<K, CompletableFuture<T>> started, K key, Supplier<CompletableFuture<T>> work) {
        CompletableFuture<Void> start = new CompletableFuture<>();
        CompletableFuture<T> result = started.computeIfAbsent(key, unused -> start.thenCompose(go -> work.get()));
        // Outside computeIfAbsent, which must not change the map again.
        start.complete(null);
        return result;
    }

    /** Asks once more after a pause if the first result leaves doubt. */
    public static <T> CompletableFuture<T> againIf(
            Predicate<T> doubtful, Duration pause, Supplier<CompletableFuture<T>> ask) {
        return ask.get()
                .thenCompose(first -> doubtful.test(first)
                        ? new CompletableFuture<T>()
                                .completeOnTimeout(first, pause.toMillis(), TimeUnit.MILLISECONDS)
                                .thenCompose(waited -> ask.get())
                        : completedFuture(first));
    }
}
