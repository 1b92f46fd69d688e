package dev.parallax.diagnosis.check;

import dev.parallax.core.event.Request;
import dev.parallax.core.event.Task;
import dev.parallax.core.fact.CheckPart;
import dev.parallax.core.fact.Fact;
import dev.parallax.core.fact.Heartbeat;
import dev.parallax.engine.inquiry.FactSource;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;

/** The fleet's probes, as one check on one thread asks them. */
final class FleetProbes implements FactSource {
    /** A probe says at once that it has begun. One that has not by now has died since its last heartbeat. */
    static final Duration TO_BEGIN = Duration.ofSeconds(10);

    private static final Duration POLL = Duration.ofMillis(50);

    private static final class Errand {
        final String vantage;
        final Instant sentAt;
        final Consumer<Fact> sink;
        final CompletableFuture<Void> done = new CompletableFuture<>();
        final Set<Integer> parts = new HashSet<>();
        int partCount = Integer.MAX_VALUE;

        Errand(String vantage, Instant sentAt, Consumer<Fact> sink) {
            this.vantage = vantage;
            this.sentAt = sentAt;
            this.sink = sink;
        }

        void accept(CheckPart part) {
            if (parts.add(part.number()) && part.fact() != null) {
                sink.accept(part.fact());
            }
            partCount = part.isLast() ? part.number() + 1 : partCount;
            if (parts.size() >= partCount) {
                done.complete(null);
            }
        }
    }

    private final UUID check = UUID.randomUUID();
    private final List<Heartbeat> live;
    private final Consumer<Request> requests;
    private final Function<UUID, List<CheckPart>> answers;
    private final Clock clock;
    private final List<Errand> errands = new ArrayList<>();
    private final Set<String> heard = new HashSet<>();

    /** The answers are those that have come for a check since it last asked. */
    FleetProbes(
            List<Heartbeat> live, Consumer<Request> requests, Function<UUID, List<CheckPart>> answers, Clock clock) {
        this.live = new ArrayList<>(live);
        this.requests = requests;
        this.answers = answers;
        this.clock = clock;
    }

    @Override
    public List<Heartbeat> heartbeats() {
        return List.copyOf(live);
    }

    @Override
    public CompletableFuture<Void> perform(String vantage, List<Task> tasks, Consumer<Fact> sink) {
        Instant now = clock.instant();
        Task task = new Task.OnDemand(vantage, check, errands.size(), tasks);
        Errand errand = new Errand(vantage, now, sink);
        errands.add(errand);
        requests.accept(new Request(UUID.randomUUID(), now, now.plus(Heartbeat.PATIENCE), List.of(task)));
        return errand.done;
    }

    @Override
    public boolean await(CompletableFuture<?> work, long nanos) throws InterruptedException {
        long deadline = System.nanoTime() + nanos;
        for (long left = nanos; !work.isDone() && left > 0; left = deadline - System.nanoTime()) {
            TimeUnit.NANOSECONDS.sleep(Math.min(left, POLL.toNanos()));
            receive();
        }
        return work.isDone();
    }

    private void receive() {
        for (CheckPart part : answers.apply(check)) {
            if (part.errand() >= 0 && part.errand() < errands.size()) {
                Errand errand = errands.get(part.errand());
                heard.add(errand.vantage);
                errand.accept(part);
            }
        }
        Instant tooLongAgo = clock.instant().minus(TO_BEGIN);
        for (Errand errand : errands) {
            if (!heard.contains(errand.vantage) && errand.sentAt.isBefore(tooLongAgo)) {
                live.removeIf(heartbeat -> heartbeat.vantage().name().equals(errand.vantage));
            }
            if (live.stream().noneMatch(heartbeat -> heartbeat.vantage().name().equals(errand.vantage))) {
                errand.done.complete(null);
            }
        }
    }

    /** A probe ends its tasks by itself, and the store drops what nobody takes. */
    @Override
    public void stop() {}
}
