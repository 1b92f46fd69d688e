package dev.parallax.core.config;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The names given so far in one section. */
final class UniqueNames {
    private final Map<String, Integer> lines = new LinkedHashMap<>();

    void add(String name, Setting where) {
        Integer first = lines.putIfAbsent(name, where.line());
        if (first != null) {
            where.error(Wording.quoted(name) + " is already used on line " + first + "; each needs a name of its own");
        }
    }

    Set<String> all() {
        return lines.keySet();
    }
}
