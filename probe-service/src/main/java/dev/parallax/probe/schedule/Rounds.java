package dev.parallax.probe.schedule;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.parallax.core.dns.Question;
import dev.parallax.core.fact.EndpointVisit;
import dev.parallax.core.fact.Fact;
import dev.parallax.core.fact.Heartbeat;
import dev.parallax.core.fact.Observation;
import dev.parallax.core.watch.Target;
import dev.parallax.probe.lookup.Resolvers;
import dev.parallax.probe.wire.Queries;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Looks each target up at each vantage that expects it, once an interval, with the lookups spread over that interval. */
public final class Rounds implements AutoCloseable {
    private final Map<String, Question> questionsById = new HashMap<>();
    private final Map<Question, List<Target>> targets = new HashMap<>();
    private final Map<String, Tally> tallies = new ConcurrentHashMap<>();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(
            new ThreadFactoryBuilder().setDaemon(true).setNameFormat("rounds").build());
    private final Outbound outbound;
    private final Future<?> ticking;
    private volatile Map<String, Rota> rotas = Map.of();

    public Rounds(Outbound outbound) {
        this.outbound = outbound;
        ticking = timer.scheduleWithFixedDelay(this::tick, 0, Wheel.TICK.toNanos(), TimeUnit.NANOSECONDS);
    }

    public synchronized void useVantages(List<Resolvers> vantages) {
        rotas.values().forEach(Rota::stop);
        Map<String, Rota> next = new ConcurrentHashMap<>();
        // Before the new checks are made, so that the old ones need no room beside them.
        rotas = next;
        for (Resolvers resolvers : vantages) {
            String name = resolvers.vantage().name();
            Rota rota = new Rota(resolvers, outbound, tally(name), System.nanoTime());
            targets.forEach(rota::plan);
            next.put(name, rota);
        }
    }

    /** Throws an {@link IllegalArgumentException} for a name that no query can carry, and keeps nothing of it. */
    public synchronized void put(Target target) {
        var unused = Queries.wire(target.name());
        Question question = questionsById.computeIfAbsent(target.id(), id -> target.question());
        List<Target> sharing = new ArrayList<>(targets.getOrDefault(question, List.of()));
        if (!sharing.contains(target)) {
            sharing.removeIf(other -> other.id().equals(target.id()));
            sharing.add(target);
            plan(question, sharing);
        }
    }

    public synchronized void remove(String targetId) {
        Question question = questionsById.remove(targetId);
        if (question != null) {
            List<Target> sharing = new ArrayList<>(targets.getOrDefault(question, List.of()));
            sharing.removeIf(other -> other.id().equals(targetId));
            plan(question, sharing);
        }
    }

    private void plan(Question question, List<Target> sharing) {
        List<Target> kept = List.copyOf(sharing);
        if (kept.isEmpty()) {
            targets.remove(question);
        } else {
            targets.put(question, kept);
        }
        rotas.values().forEach(rota -> rota.plan(question, kept));
    }

    private synchronized void tick() {
        rotas.values().forEach(rota -> rota.tick(System.nanoTime()));
    }

    /** Publishes a fact that was asked for. The rounds note it, so that what they see next can replace it. */
    public void answer(Fact fact, Instant requestedAt) {
        outbound.add(fact, requestedAt);
        if (fact instanceof Observation seen) {
            rota(seen.vantage())
                    .flatMap(rota -> rota.check(seen.question()))
                    .ifPresent(check -> check.toldOtherwise(seen));
        } else if (fact instanceof EndpointVisit visit) {
            rota(visit.vantage())
                    .flatMap(rota -> rota.check(visit.question()))
                    .ifPresent(check -> check.toldOtherwise(visit));
        }
    }

    /** The number of checks. */
    public int size() {
        return rotas.values().stream().mapToInt(Rota::size).sum();
    }

    /** Empty while the vantage's budget is enough. */
    public synchronized Optional<Heartbeat.Pace> pace(String vantage) {
        return rota(vantage).map(Rota::pace);
    }

    public Tally tally(String vantage) {
        return tallies.computeIfAbsent(vantage, unused -> new Tally());
    }

    /** The checks of all vantages since the start. */
    public long done() {
        return tallies.values().stream().mapToLong(Tally::done).sum();
    }

    public boolean isRunning() {
        return !ticking.isDone();
    }

    private Optional<Rota> rota(String vantage) {
        return Optional.ofNullable(rotas.get(vantage));
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
