package dev.parallax.diagnosis.web.path;

import dev.parallax.core.dns.Name;
import dev.parallax.core.fact.HostedZone;
import dev.parallax.core.fact.Listing;
import dev.parallax.diagnosis.web.path.PathStop.Part;
import dev.parallax.engine.text.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The box of a private zone. */
final class PrivateStop {
    private PrivateStop() {}

    /** The zone that an incident's scope stands for, which is an id if a provider lists it, and else a network. */
    static PathStop ofScope(@Nullable Name zone, String scope, @Nullable Name name, PathFacts facts) {
        return listed(name, facts, listed -> listed.id().equals(scope))
                .orElse(new PathStop(Part.PRIVATE, zone == null ? null : zone.text(), List.of(scope)));
    }

    /** The narrowest zone that covers the name on an affected vantage's network. */
    static Optional<PathStop> attached(@Nullable Name name, PathFacts facts) {
        return listed(
                name,
                facts,
                zone -> facts.vantages().stream().anyMatch(vantage -> zone.isAttachedTo(vantage.network())));
    }

    private static Optional<PathStop> listed(@Nullable Name name, PathFacts facts, Predicate<HostedZone> wanted) {
        return facts.listings()
                .filter(listing -> listing.name().equals(name))
                .flatMap(listing -> listing.zones().stream())
                .filter(entry -> entry.zone().isPrivate() && wanted.test(entry.zone()))
                .max(Comparator.comparing(entry -> entry.zone().name().labels().size()))
                .map(PrivateStop::of);
    }

    private static PathStop of(Listing.Entry entry) {
        HostedZone zone = entry.zone();
        List<String> networks =
                zone.networks().stream().map(HostedZone.Network::id).toList();
        String holds = zone.relay() != null
                ? "Answers from elsewhere"
                : entry.records().isEmpty() ? "Lacks the name" : "Has the name";
        return new PathStop(
                Part.PRIVATE,
                zone.name().text(),
                List.of(zone.id(), holds, "Attached to " + (networks.isEmpty() ? "no network" : Words.some(networks))));
    }
}
