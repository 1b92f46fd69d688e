package dev.parallax.diagnosis.api;

import dev.parallax.diagnosis.http.Cursor;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The envelope of every list.
 *
 * @param next the {@code cursor} of the following page; null on the last
 */
public record Page<T>(List<T> items, @Nullable String next) {
    /** Takes up to one row more than the limit, which shows whether a page follows. */
    static <T> Page<T> of(List<T> rows, int limit, Function<T, String> position) {
        return rows.size() <= limit
                ? new Page<>(rows, null)
                : new Page<>(rows.subList(0, limit), Cursor.encode(position.apply(rows.get(limit - 1))));
    }

    <V> Page<V> with(List<V> views) {
        return new Page<>(views, next);
    }
}
