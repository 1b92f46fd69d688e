package dev.parallax.core.watch;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.dns.TypedName;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A name that someone wants checked once.
 *
 * @param type null for the types that it is watched as, or else A
 */
public record AskedName(TypedName typed, @Nullable RecordType type) {
    public static AskedName of(Question question) {
        return new AskedName(new TypedName(question.name(), false), question.type());
    }

    public Name name() {
        return typed.name();
    }

    /**
     * A watched name keeps its settings. Asked for another type it keeps its {@code from}, so that a private name stays
     * away from public resolvers.
     *
     * @param watched the targets of this name
     */
    public List<Target> targets(List<Target> watched, Duration interval) {
        List<Target> same = watched.stream()
                .filter(target -> type == null || target.type() == type)
                .toList();
        if (!same.isEmpty()) {
            return same;
        }
        List<String> from = watched.stream().anyMatch(target -> target.from().isEmpty())
                ? List.of()
                : watched.stream()
                        .flatMap(target -> target.from().stream())
                        .distinct()
                        .sorted()
                        .toList();
        return List.of(plain(from, interval));
    }

    /** A target with no settings but where it must resolve. */
    public Target plain(List<String> from, Duration interval) {
        return new Target(
                name(),
                type == null ? RecordType.A : type,
                typed.absolute(),
                from,
                Expectation.ANYTHING,
                null,
                interval,
                null,
                Map.of());
    }
}
