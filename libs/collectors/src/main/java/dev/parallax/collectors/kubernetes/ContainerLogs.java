package dev.parallax.collectors.kubernetes;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.parallax.collectors.wire.Futures;
import dev.parallax.core.fact.ClusterState;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads containers' logs in the background, since they come from kubelets, which may be slow or away. */
final class ContainerLogs {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final String TAIL = "tailLines=200&limitBytes=1048576";
    private static final Duration RECENT = Duration.ofHours(1);

    /** A restart makes it another log. */
    record Source(String namespace, String pod, String container, boolean ready, int restarts) {
        static Source of(Pod pod, String container) {
            return new Source(pod.namespace(), pod.name(), container, pod.ready(), pod.restarts());
        }
    }

    private record Reading(List<String> errors, @Nullable String failure) {}

    private final KubernetesApi api;
    private final Runnable changed;
    private final Map<Source, CompletableFuture<Reading>> latest = new HashMap<>();
    private final Map<Source, Reading> finished = new HashMap<>();

    ContainerLogs(KubernetesApi api, Runnable changed) {
        this.api = api;
        this.changed = changed;
    }

    /** Starts on the logs that are new, or on all, and forgets those of other sources. */
    void read(Set<Source> sources, boolean anew) {
        collect();
        latest.keySet().retainAll(sources);
        finished.keySet().retainAll(sources);
        for (Source source : sources) {
            CompletableFuture<Reading> running = latest.get(source);
            if (running == null || (anew && running.isDone())) {
                CompletableFuture<Reading> reading = fetch(source);
                latest.put(source, reading);
                var unused = reading.thenRun(changed);
            }
        }
    }

    /** Waits for the readings until that value of {@link System#nanoTime}. A late one is announced as a change. */
    void await(long deadline) {
        Futures.allDone(latest.values())
                .thenApply(done -> true)
                .completeOnTimeout(false, deadline - System.nanoTime(), TimeUnit.NANOSECONDS)
                .join();
        collect();
    }

    List<String> errors(Source source) {
        return reading(source).errors;
    }

    Stream<ClusterState.Gap> gaps() {
        return latest.keySet().stream()
                .flatMap(source -> Stream.ofNullable(reading(source).failure))
                .map(failure -> new ClusterState.Gap(ClusterState.Part.LOGS, failure));
    }

    private Reading reading(Source source) {
        return finished.getOrDefault(source, late(source));
    }

    private static Reading late(Source source) {
        return new Reading(
                List.of(), "the log of pod " + source.namespace + "/" + source.pod + " has not come in time");
    }

    private void collect() {
        latest.forEach((source, reading) -> {
            if (reading.isDone()) {
                finished.put(source, reading.join());
            }
        });
    }

    private CompletableFuture<Reading> fetch(Source source) {
        // A container that has just restarted has not yet said again what killed it.
        CompletableFuture<String> previous = source.restarts > 0 && !source.ready
                ? text(source, "&previous=true").exceptionally(gone -> "")
                : completedFuture("");
        return previous.thenCombine(
                        text(source, source.ready ? "&sinceSeconds=" + RECENT.toSeconds() : ""),
                        (before, now) -> new Reading(LogLines.errors(before + "\n" + now), null))
                .exceptionally(thrown -> {
                    ApiFailure failure = ApiFailure.of(thrown);
                    return failure.status() == ApiFailure.NO_REPLY
                            ? late(source)
                            : new Reading(List.of(), failure.reason());
                });
    }

    private CompletableFuture<String> text(Source source, String options) {
        return api.text(
                Resource.PODS.path(source.namespace, source.pod) + "/log?" + TAIL
                        + ObjectSelection.parameter("container", source.container) + options,
                "get pods/log in " + source.namespace,
                TIMEOUT);
    }
}
