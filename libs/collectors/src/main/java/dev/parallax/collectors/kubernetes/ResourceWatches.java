package dev.parallax.collectors.kubernetes;

import com.google.common.collect.Sets;
import dev.parallax.core.fact.ClusterState;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The watches of one cluster. */
final class ResourceWatches implements AutoCloseable {
    private final KubernetesApi api;
    private final Runnable changed;
    private final Set<ResourceWatch<?>> open = ConcurrentHashMap.newKeySet();
    private boolean closed;

    ResourceWatches(KubernetesApi api, Runnable changed) {
        this.api = api;
        this.changed = changed;
    }

    synchronized <T> ResourceWatch<T> start(ObjectSelection selection, ResourceWatch.Reduction<T> reduction) {
        ResourceWatch<T> watch = ResourceWatch.start(api, selection, reduction, changed);
        open.add(watch);
        if (closed) {
            watch.close();
        }
        return watch;
    }

    /** Makes the running watches those of the wanted selections. */
    <T> void keep(
            Map<ObjectSelection, ResourceWatch<T>> running,
            Set<ObjectSelection> wanted,
            ResourceWatch.Reduction<T> reduction) {
        for (ObjectSelection selection : Set.copyOf(Sets.difference(running.keySet(), wanted))) {
            ResourceWatch<T> watch = Objects.requireNonNull(running.remove(selection));
            open.remove(watch);
            watch.close();
        }
        wanted.forEach(selection -> running.computeIfAbsent(selection, unused -> start(selection, reduction)));
    }

    void awaitFirstAttempts(long deadline) {
        open.forEach(watch -> watch.awaitFirstAttempt(deadline));
    }

    void retryNow() {
        open.forEach(ResourceWatch::retryNow);
    }

    /** The reasons why some of these cannot be trusted. */
    static Stream<ClusterState.Gap> gaps(ClusterState.Part part, Collection<? extends ResourceWatch<?>> watches) {
        return watches.stream()
                .flatMap(watch -> watch.failure().stream())
                .map(failure -> new ClusterState.Gap(part, failure.reason()));
    }

    @Override
    public synchronized void close() {
        closed = true;
        open.forEach(ResourceWatch::close);
    }
}
