package dev.parallax.probe.schedule;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.parallax.core.dns.Question;
import dev.parallax.core.fact.EndpointVisit;
import dev.parallax.core.fact.Fact;
import dev.parallax.core.fact.Observation;
import dev.parallax.core.watch.Target;
import dev.parallax.probe.lookup.Resolvers;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Looks each target up at each vantage that expects it, once an interval, with the lookups spread over that interval. */
public final class Rounds implements AutoCloseable {
    /** A new target's first lookup comes this soon, unless so many are new that the budget holds it back. */
    private static final Duration FIRST_LOOK_WITHIN = Duration.ofSeconds(1);

    /**
     * What one round gave.
     *
     * @param doubtful whether a lookup needed a retry, or took longer than its target allows
     */
    public record Result(Fact fact, boolean doubtful) {}

    private final Map<String, Target> targets = new HashMap<>();
    private final Map<Question, Set<String>> idsByQuestion = new HashMap<>();
    private final Map<String, Check> checks = new HashMap<>();
    private final java.util.concurrent.ScheduledThreadPoolExecutor timer =
            new java.util.concurrent.ScheduledThreadPoolExecutor(
                    1,
                    new ThreadFactoryBuilder()
                            .setDaemon(true)
                            .setNameFormat("rounds")
                            .build());
    private final Consumer<Result> sink;
    private final Consumer<String> onStop;
    private List<Resolvers> vantages = List.of();

    /** {@code onStop} gets the key of each fact that will not come again. */
    public Rounds(Consumer<Result> sink, Consumer<String> onStop) {
        this.sink = sink;
        this.onStop = onStop;
        timer.setRemoveOnCancelPolicy(true);
    }

    public synchronized void useVantages(List<Resolvers> next) {
        List.copyOf(checks.keySet()).forEach(this::stop);
        vantages = next;
        idsByQuestion.keySet().forEach(this::plan);
    }

    public synchronized void put(Target target) {
        if (!target.equals(targets.put(target.id(), target))) {
            idsByQuestion
                    .computeIfAbsent(target.question(), unused -> new TreeSet<>())
                    .add(target.id());
            plan(target.question());
        }
    }

    public synchronized void remove(String targetId) {
        Target target = targets.remove(targetId);
        if (target != null) {
            idsByQuestion.computeIfPresent(
                    target.question(), (question, ids) -> ids.remove(targetId) && ids.isEmpty() ? null : ids);
            plan(target.question());
        }
    }

    public synchronized int size() {
        return checks.size();
    }

    /** Targets that share a question share one lookup at a vantage. */
    private void plan(Question question) {
        for (Resolvers resolvers : vantages) {
            String key = Observation.key(resolvers.vantage().name(), question);
            stop(key);
            idsByQuestion.getOrDefault(question, Set.of()).stream()
                    .map(id -> Objects.requireNonNull(targets.get(id)))
                    .filter(target -> target.isExpectedAt(resolvers.vantage()))
                    .min(Target.byDemands())
                    .ifPresent(target -> checks.put(key, new Check(resolvers, target)));
        }
    }

    private void stop(String key) {
        Check check = checks.remove(key);
        if (check != null) {
            check.schedules.forEach(schedule -> schedule.cancel(false));
            onStop.accept(key);
            if (check.target.endpoint() != null) {
                onStop.accept(EndpointVisit.key(check.resolvers.vantage().name(), check.target.question()));
            }
        }
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }

    private final class Check {
        private final Resolvers resolvers;
        private final Target target;
        private final List<Future<?>> schedules;
        private CompletableFuture<Void> latest = completedFuture(null);
        private volatile CompletableFuture<Void> visit = completedFuture(null);

        Check(Resolvers resolvers, Target target) {
            this.resolvers = resolvers;
            this.target = target;
            long interval = target.interval().toMillis();
            long first = ThreadLocalRandom.current().nextLong(FIRST_LOOK_WITHIN.toMillis());
            schedules = List.of(
                    timer.schedule(this::lookUp, first, TimeUnit.MILLISECONDS),
                    timer.scheduleAtFixedRate(
                            this::lookUp,
                            first + 1 + ThreadLocalRandom.current().nextLong(interval),
                            interval,
                            TimeUnit.MILLISECONDS));
        }

        /** A lookup that still waits for the budget or a reply is not doubled, so the backlog stays bounded. */
        private void lookUp() {
            if (latest.isDone()) {
                latest = resolvers.observe(target).thenAccept(this::report);
            }
        }

        /** An endpoint that hangs holds up its own next visit, and no lookup. */
        private void report(Observation seen) {
            Duration limit = target.maxLatency();
            sink.accept(new Result(
                    seen,
                    seen.lookups().stream()
                            .anyMatch(lookup ->
                                    lookup.retried() || (limit != null && lookup.millis() > limit.toMillis()))));
            if (target.endpoint() != null && visit.isDone()) {
                visit = resolvers
                        .visit(target, seen)
                        .thenAccept(visited -> visited.ifPresent(fact -> sink.accept(new Result(fact, false))));
            }
        }
    }
}
