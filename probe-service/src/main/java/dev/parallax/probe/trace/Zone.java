package dev.parallax.probe.trace;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Suffixes;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A zone that a trace has reached.
 *
 * @param parent null for the root
 * @param hosts the addresses that serve it; for a registry, all that are listed
 */
record Zone(Name name, @Nullable Zone parent, List<Host> hosts, boolean isRegistry) {
    Zone child(Name child, List<Host> itsHosts) {
        return new Zone(child, this, itsHosts, isRegistry && Suffixes.isRegistry(child));
    }

    /** The zones from the root down to this one. */
    List<Name> path() {
        return Stream.concat(parent == null ? Stream.empty() : parent.path().stream(), Stream.of(name))
                .toList();
    }
}
