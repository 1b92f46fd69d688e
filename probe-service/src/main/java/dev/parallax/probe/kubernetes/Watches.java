package dev.parallax.probe.kubernetes;

import com.google.common.collect.Sets;
import dev.parallax.core.fact.ClusterState;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The watches of one cluster. */
final class Watches implements AutoCloseable {
    private final Api api;
    private final Runnable changed;
    private final Set<Watch<?>> open = ConcurrentHashMap.newKeySet();
    private boolean closed;

    Watches(Api api, Runnable changed) {
        this.api = api;
        this.changed = changed;
    }

    synchronized <T> Watch<T> start(Selection selection, Watch.Reduction<T> reduction) {
        Watch<T> watch = Watch.start(api, selection, reduction, changed);
        open.add(watch);
        if (closed) {
            watch.close();
        }
        return watch;
    }

    /** Makes the running watches those of the wanted selections. */
    <T> void keep(Map<Selection, Watch<T>> running, Set<Selection> wanted, Watch.Reduction<T> reduction) {
        for (Selection selection : Set.copyOf(Sets.difference(running.keySet(), wanted))) {
            Watch<T> watch = Objects.requireNonNull(running.remove(selection));
            open.remove(watch);
            watch.close();
        }
        wanted.forEach(selection -> running.computeIfAbsent(selection, unused -> start(selection, reduction)));
    }

    void awaitFirstAttempts(long deadline) {
        open.forEach(watch -> watch.awaitFirstAttempt(deadline));
    }

    void retryNow() {
        open.forEach(Watch::retryNow);
    }

    /** The reasons why some of these cannot be trusted. */
    static Stream<ClusterState.Gap> gaps(ClusterState.Part part, Collection<? extends Watch<?>> watches) {
        return watches.stream()
                .flatMap(watch -> watch.failure().stream())
                .map(failure -> new ClusterState.Gap(part, failure.reason()));
    }

    @Override
    public synchronized void close() {
        closed = true;
        open.forEach(Watch::close);
    }
}
