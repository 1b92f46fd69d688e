package dev.parallax.simulator.cloud;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The objects of a {@link KubernetesStandIn}, and the history from which its watches are served. */
final class KubernetesStore {
    /** An object before and after a write. Its version is its place in the history, from 1. */
    private record Write(
            String plural,
            @Nullable ObjectNode before,
            @Nullable ObjectNode after) {}

    record Snapshot(List<ObjectNode> items, int version) {}

    private final Map<String, SortedMap<String, ObjectNode>> objects = new HashMap<>();
    private final List<Write> history = new ArrayList<>();
    private int oldestVersion;
    private int generation;

    synchronized void put(KubernetesObject object) {
        ObjectNode after = object.copy();
        after.withObject("/metadata").put("resourceVersion", String.valueOf(history.size() + 1));
        history.add(new Write(
                object.plural(), of(object.plural()).put(object.namespace() + "/" + object.name(), after), after));
        notifyAll();
    }

    synchronized void delete(KubernetesObject object) {
        ObjectNode before = of(object.plural()).remove(object.namespace() + "/" + object.name());
        if (before == null) {
            throw new IllegalArgumentException("there is no " + object.name() + " among the " + object.plural());
        }
        history.add(new Write(object.plural(), before, null));
        notifyAll();
    }

    synchronized Optional<ObjectNode> get(String plural, String namespace, String name) {
        return Optional.ofNullable(of(plural).get(namespace + "/" + name));
    }

    synchronized Snapshot list(String plural, Predicate<ObjectNode> selected) {
        return new Snapshot(of(plural).values().stream().filter(selected).toList(), history.size());
    }

    synchronized void endWatches() {
        generation++;
        notifyAll();
    }

    /** Makes writes of which no watch can tell. */
    synchronized void compactAfter(Runnable writes) {
        endWatches();
        writes.run();
        oldestVersion = history.size();
    }

    synchronized int generation() {
        return generation;
    }

    /** Waits for writes after the version, and gives their events. There are none once the watch has been ended. */
    synchronized Optional<Snapshot> eventsAfter(
            int version, int ofGeneration, String plural, Predicate<ObjectNode> selected) throws InterruptedException {
        while (generation == ofGeneration && history.size() <= version) {
            wait();
        }
        if (generation != ofGeneration) {
            return Optional.empty();
        }
        List<ObjectNode> events = new ArrayList<>();
        if (version < oldestVersion) {
            events.add(event(
                    "ERROR",
                    KubernetesObject.JSON
                            .createObjectNode()
                            .put("kind", "Status")
                            .put("code", 410)));
            return Optional.of(new Snapshot(events, history.size()));
        }
        for (int index = version; index < history.size(); index++) {
            Write write = history.get(index);
            Optional<ObjectNode> before = Optional.ofNullable(write.before)
                    .filter(object -> write.plural.equals(plural) && selected.test(object));
            Optional<ObjectNode> after = Optional.ofNullable(write.after)
                    .filter(object -> write.plural.equals(plural) && selected.test(object));
            if (after.isPresent()) {
                events.add(event(before.isPresent() ? "MODIFIED" : "ADDED", after.get()));
            } else if (before.isPresent()) {
                ObjectNode last = before.get().deepCopy();
                last.withObject("/metadata").put("resourceVersion", String.valueOf(index + 1));
                events.add(event("DELETED", last));
            }
        }
        return Optional.of(new Snapshot(events, history.size()));
    }

    private static ObjectNode event(String type, ObjectNode object) {
        return KubernetesObject.JSON.createObjectNode().put("type", type).set("object", object);
    }

    private SortedMap<String, ObjectNode> of(String plural) {
        return objects.computeIfAbsent(plural, unused -> new TreeMap<>());
    }
}
