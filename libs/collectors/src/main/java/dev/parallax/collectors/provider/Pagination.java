package dev.parallax.collectors.provider;

import com.google.common.base.Strings;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a listing to its end, or not at all, since half of one would pass for missing items. */
public final class Pagination {
    /**
     * One reply.
     *
     * @param next the token of the following page; null or empty after the last
     */
    public record Page<T>(List<T> items, @Nullable String next) {}

    @FunctionalInterface
    public interface Fetch<T> {
        Page<T> page(@Nullable String token) throws UnreadableApiException;
    }

    private static final int MOST = 2_000;

    private Pagination() {}

    public static <T> List<T> all(String action, Fetch<T> fetch) throws UnreadableApiException {
        List<T> items = new ArrayList<>();
        Set<String> tokens = new HashSet<>();
        String token = null;
        do {
            Page<T> page = fetch.page(token);
            items.addAll(page.items);
            token = Strings.emptyToNull(page.next);
            if (token != null && (!tokens.add(token) || tokens.size() > MOST)) {
                throw new UnreadableApiException(action + " gave a listing that does not end");
            }
        } while (token != null);
        return items;
    }
}
