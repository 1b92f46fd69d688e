package dev.parallax.probe.trace;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Suffixes;
import java.util.List;
import java.util.stream.Stream;

/**
 * A zone that a trace has reached.
 *
 * @param path the zones from the root down to this one
 * @param hosts the addresses that serve it; for a registry, all that are listed
 */
record Zone(List<Name> path, List<Host> hosts, boolean isRegistry) {
    Name name() {
        return path.get(path.size() - 1);
    }

    Zone child(Name name, List<Host> itsHosts) {
        return new Zone(
                Stream.concat(path.stream(), Stream.of(name)).toList(),
                itsHosts,
                isRegistry && Suffixes.isRegistry(name));
    }
}
