package dev.parallax.core.config;

import dev.parallax.core.watch.Target;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * One version of the configuration file.
 *
 * @param configuration as much of it as one service reads
 * @param entries how many each section has, also in the sections that the service does not read
 */
record FileVersion(Configuration configuration, Map<String, Integer> entries) {
    static final FileVersion NONE = new FileVersion(Configuration.EMPTY, Map.of());

    static FileVersion of(Configuration configuration, Setting root) {
        return new FileVersion(
                configuration,
                Sections.KEYS.keys().stream()
                        .collect(Collectors.toMap(
                                Key::name, key -> root.get(key.name()).items().size())));
    }

    /** Whether it could be a half-written file. That may end in a valid part of a name, so counting is not enough. */
    boolean removesFrom(FileVersion earlier) {
        Configuration before = earlier.configuration;
        return earlier.entries.entrySet().stream()
                        .anyMatch(section -> entries.getOrDefault(section.getKey(), 0) < section.getValue())
                || lacksAny(configuration.targets(), before.targets(), Target::id)
                || lacksAny(configuration.vantages(), before.vantages(), VantageSettings::name)
                || lacksAny(configuration.receivers(), before.receivers(), Receiver::name);
    }

    private static <T> boolean lacksAny(List<T> now, List<T> before, Function<T, String> identity) {
        Set<String> kept = now.stream().map(identity).collect(Collectors.toSet());
        return !before.stream().map(identity).allMatch(kept::contains);
    }
}
