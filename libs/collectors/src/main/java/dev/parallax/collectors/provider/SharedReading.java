package dev.parallax.collectors.provider;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Lets tasks share a reading, or its failure, provided that it began after they were asked for. */
public final class SharedReading<K, V> {
    private record Reading<V>(long begunAt, ApiCall<V> result) {}

    private final Map<K, Reading<V>> readings = new HashMap<>();

    public boolean has(K key, TaskContext context) {
        Reading<V> reading = readings.get(key);
        return reading != null && reading.begunAt - context.askedAt() >= 0;
    }

    public V get(K key, TaskContext context, ApiCall<V> call) throws UnreadableApiException {
        if (!has(key, context)) {
            long now = System.nanoTime();
            try {
                V value = call.make();
                readings.put(key, new Reading<>(now, () -> value));
            } catch (UnreadableApiException e) {

                fail(key, e);
            }
        }
        return Objects.requireNonNull(readings.get(key)).result.make();
    }

    /** A failure is dated by its end, so that those who came meanwhile need not each wait as long again. */
    public void fail(K key, UnreadableApiException failure) {
        readings.put(key, new Reading<>(System.nanoTime(), () -> {
            throw failure;
        }));
    }

    public void clear() {
        readings.clear();
    }
}
