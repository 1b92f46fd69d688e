package dev.parallax.cli.check;

import static java.util.stream.Collectors.groupingBy;

import dev.parallax.core.dns.Question;
import dev.parallax.core.event.Task;
import dev.parallax.core.fact.Fact;
import dev.parallax.core.fact.Report;
import dev.parallax.diagnosis.evidence.Evidence;
import dev.parallax.diagnosis.evidence.Facts;
import dev.parallax.diagnosis.evidence.NameEvidence;
import dev.parallax.diagnosis.evidence.Watch;
import dev.parallax.diagnosis.inquiry.ClusterLeads;
import dev.parallax.diagnosis.inquiry.Discovery;
import dev.parallax.diagnosis.inquiry.Lead;
import dev.parallax.diagnosis.inquiry.Leads;
import dev.parallax.probe.collect.Stations;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Collects evidence once, following each lead that the last results give, until there is none or time is up. */
public final class OneShot {
    private Watch watch;
    private final Stations stations;
    private final Clock clock;
    private final Instant start;
    private final Facts facts = new Facts();
    private final Set<Task> asked = new HashSet<>();
    private final Queue<Fact> arrived = new ConcurrentLinkedQueue<>();
    private final List<CompletableFuture<Void>> running = new ArrayList<>();

    private OneShot(Watch watch, Stations stations, Clock clock) {
        this.watch = watch;
        this.stations = stations;
        this.clock = clock;
        this.start = clock.instant();
    }

    public static Evidence collect(Watch watch, Stations stations, Duration timeout, Clock clock)
            throws InterruptedException {
        return new OneShot(watch, stations, clock).collect(System.nanoTime() + timeout.toNanos());
    }

    private Evidence collect(long deadline) throws InterruptedException {
        arrived.addAll(stations.heartbeats());
        while (true) {
            // One that failed stays, for the wait below to report.
            running.removeIf(batch -> batch.isDone() && !batch.isCompletedExceptionally());
            Evidence evidence = evidence(Map.of());
            Discovery discovery = Discovery.of(evidence, start);
            if (discovery.changedTargets().isPresent()) {
                watch = watch.withDiscovered(discovery.changedTargets().get());
                evidence = evidence(Map.of());
            }
            Stream<Lead> general = Stream.concat(ClusterLeads.of(evidence, start).stream(), discovery.leads().stream());
            start(Stream.concat(
                            general.filter(Lead::essential).map(Lead::task),
                            evidence.names().stream().flatMap(this::tasksFor))
                    .filter(asked::add)
                    .toList());
            if (running.isEmpty()) {
                return evidence;
            }
            try {
                CompletableFuture.anyOf(running.toArray(CompletableFuture<?>[]::new))
                        .get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            } catch (ExecutionException e) {
                throw new IllegalStateException("Collecting evidence failed", e.getCause());
            } catch (TimeoutException e) {
                return evidence(evidence(Map.of()).names().stream()
                        .filter(name -> tasksFor(name).findAny().isPresent())
                        .collect(Collectors.toMap(NameEvidence::question, name -> start)));
            }
        }
    }

    private Stream<Task> tasksFor(NameEvidence name) {
        return Leads.of(name, start).stream().filter(Lead::essential).map(Lead::task);
    }

    /** Each kind runs on its own, so that a slow provider or trace does not hold up what follows from a lookup. */
    private void start(List<Task> tasks) {
        tasks.stream()
                .collect(groupingBy(Task::getClass, LinkedHashMap::new, Collectors.toList()))
                .values()
                .forEach(alike -> running.add(stations.perform(alike, arrived::add)));
    }

    private Evidence evidence(Map<Question, Instant> overdue) {
        Instant now = clock.instant();
        for (Fact fact = arrived.poll(); fact != null; fact = arrived.poll()) {
            facts.accept(new Report(fact, now, start), now);
        }
        return new Evidence(watch, facts, now, overdue);
    }
}
