package dev.parallax.collectors.aws;

import com.google.common.collect.Lists;
import dev.parallax.collectors.provider.TaskContext;
import dev.parallax.collectors.provider.ZoneContents;
import dev.parallax.core.dns.Name;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive record sets of a zone, in Route 53's order: by name, with the labels reversed.
 *
 * <p>Where a hyphen or an escaped character falls in that order is documented loosely, and servers that imitate Route
 * 53 differ on it. So a name counts as lying within a stretch only if it does by each reading.
 */
final class RecordSetRange {
    private final long begunAt;
    private final @Nullable Position start;
    private final @Nullable Position next;
    private final ZoneContents contents;

    /** A name, with its sort key by each reading. */
    record Position(Name name, List<String> keys) {
        static Position of(Name name) {
            String plain = reversed(name);
            String escaped = reversed(Name.of(Route53Text.escaped(name)));
            return new Position(name, List.of(plain, plain + ".", escaped, escaped + "."));
        }

        private static String reversed(Name name) {
            return String.join(".", Lists.reverse(name.labels()));
        }

        private boolean isBefore(Position other) {
            return IntStream.range(0, keys.size()).allMatch(i -> keys.get(i).compareTo(other.keys.get(i)) < 0);
        }
    }

    /** It begins with the zone if it has no {@code start}, and ends with it if it has no {@code next}. */
    RecordSetRange(long begunAt, @Nullable Name start, @Nullable Name next, ZoneContents contents) {
        this.begunAt = begunAt;
        this.start = start == null ? null : Position.of(start);
        this.next = next == null ? null : Position.of(next);
        this.contents = contents;
    }

    ZoneContents contents() {
        return contents;
    }

    boolean isFreshFor(TaskContext context) {
        return begunAt - context.askedAt() >= 0;
    }

    /** Whether it has every set that the name owns. */
    boolean settles(Position position) {
        if (next != null && next.name.equals(position.name)) {
            return false;
        }
        return (start != null && start.name.equals(position.name))
                || !contents.at(position.name).isEmpty()
                || ((start == null || start.isBefore(position)) && (next == null || position.isBefore(next)));
    }

    /** The name after its end, if names below that position may still follow: "a-b" can lie between "a" and "x.a". */
    Optional<Name> continuationFor(Position position) {
        String key = position.keys.get(0);
        return Optional.ofNullable(next)
                .filter(after ->
                        after.keys.get(0).startsWith(key) && after.keys.get(0).compareTo(key + "/") < 0)
                .map(Position::name);
    }
}
