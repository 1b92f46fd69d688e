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
 * @param skipped the servers of this zone and of those above it that were not to be asked
 */
record Zone(Name name, @Nullable Zone parent, List<Host> hosts, boolean isRegistry, List<Host> skipped) {
    Zone child(Name child, List<Host> itsHosts) {
        return new Zone(child, this, itsHosts, isRegistry && Suffixes.isRegistry(child), skipped);
    }

    Zone skipping(List<Host> more) {
        return new Zone(
                name,
                parent,
                hosts,
                isRegistry,
                Stream.concat(skipped.stream(), more.stream()).toList());
    }

    /** The zones from the root down to this one. */
    List<Name> path() {
        return Stream.concat(parent == null ? Stream.empty() : parent.path().stream(), Stream.of(name))
                .toList();
    }
}
