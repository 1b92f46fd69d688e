package dev.parallax.collectors.trace;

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
record TracedZone(
        Name name,
        @Nullable TracedZone parent,
        List<NameServerAddress> hosts,
        boolean isRegistry,
        List<NameServerAddress> skipped) {
    TracedZone child(Name child, List<NameServerAddress> itsHosts) {
        return new TracedZone(child, this, itsHosts, isRegistry && Suffixes.isRegistry(child), skipped);
    }

    TracedZone skipping(List<NameServerAddress> more) {
        return new TracedZone(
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
