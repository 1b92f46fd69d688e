package dev.parallax.diagnosis.web.path;

import com.google.common.collect.Streams;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Suffixes;
import dev.parallax.core.fact.Delegation;
import dev.parallax.core.fact.Nameserver;
import dev.parallax.core.fact.Trace;
import dev.parallax.diagnosis.web.path.PathStop.Part;
import dev.parallax.engine.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The way from the root to a public zone. What no fact shows stays unnamed: a name does not tell its zone. */
final class PublicLane {
    private final PathFacts facts;
    private final @Nullable Name name;
    private final Optional<Name> zone;
    private final Optional<Trace.Step> step;

    private PublicLane(PathFacts facts, @Nullable Name name, Optional<Name> zone, Optional<Trace.Step> step) {
        this.facts = facts;
        this.name = name;
        this.zone = zone;
        this.step = step;
    }

    static PublicLane toZone(Name zone, PathFacts facts) {
        Optional<Trace.Step> step =
                facts.steps().stream().filter(any -> any.name().isWithin(zone)).findFirst();
        return new PublicLane(facts, zone, Optional.of(zone), step);
    }

    static PublicLane toName(@Nullable Name name, PathFacts facts) {
        Optional<Trace.Step> step =
                facts.steps().stream().filter(any -> any.name().equals(name)).findFirst();
        // A blind trace may have stopped above the name's zone.
        boolean cutShort = facts.trace()
                .filter(trace -> trace.ending() == Trace.Ending.BLIND
                        && Streams.findLast(trace.steps().stream()).equals(step))
                .isPresent();
        Optional<Name> zone = step.map(Trace.Step::zone).filter(last -> !cutShort && !Suffixes.isRegistry(last));
        return new PublicLane(facts, name, zone, step);
    }

    /** With {@code wholeChain}, the last box stands for the zones of every name in the CNAME chain. */
    List<PathStop> stops(boolean wholeChain) {
        List<PathStop> stops = new ArrayList<>();
        stops.add(new PathStop(Part.ROOT, null, replies(Name.ROOT)));
        Optional<Delegation> cut = zone.flatMap(facts::delegation);
        List<String> delegates = cut.filter(Delegation::observable).map(PublicLane::delegates).stream()
                .toList();
        Optional<Name> registry = Optional.ofNullable(name)
                .map(known -> Suffixes.registeredDomain(known).parent())
                .filter(above -> !above.isRoot());
        boolean hasParent = zone.filter(
                        known -> !Suffixes.registeredDomain(known).equals(known))
                .isPresent();
        stops.add(new PathStop(
                Part.REGISTRY,
                registry.map(Name::text).orElse(null),
                hasParent || delegates.isEmpty() ? registry.map(this::replies).orElse(List.of()) : delegates));
        if (hasParent) {
            Optional<Name> parent = cut.map(Delegation::parent).or(this::lastZoneAbove);
            stops.add(new PathStop(
                    Part.PARENT,
                    parent.map(Name::text).orElse(null),
                    delegates.isEmpty() ? parent.map(this::replies).orElse(List.of()) : delegates));
        }
        List<Name> chained =
                facts.steps().stream().map(Trace.Step::zone).distinct().toList();
        stops.add(
                wholeChain && chained.size() > 1
                        ? new PathStop(
                                Part.ZONE,
                                chained.stream().map(Name::text).collect(Collectors.joining(", then ")),
                                List.of("The CNAME chain crosses these zones"))
                        : new PathStop(Part.ZONE, zone.map(Name::text).orElse(null), zoneFacts(cut)));
        return stops;
    }

    private List<String> zoneFacts(Optional<Delegation> cut) {
        List<String> lines = new ArrayList<>();
        cut.map(Delegation::servers)
                .ifPresent(servers -> lines.add("Served by %d of %s"
                        .formatted(
                                servers.stream().filter(Nameserver::serves).count(),
                                Words.count(servers.size(), "server"))));
        zone.map(this::replies).ifPresent(lines::addAll);
        if (facts.trace().filter(trace -> trace.ending() == Trace.Ending.BLIND).isPresent()) {
            lines.add("The trace is blind");
        }
        if (zone.isEmpty() && name != null) {
            lines.add("Of " + name);
        }
        return lines;
    }

    private Optional<Name> lastZoneAbove() {
        return Streams.findLast(step.stream()
                .flatMap(known -> known.zones().stream())
                .filter(above -> zone.orElseThrow().isBelow(above) && !Suffixes.isRegistry(above)));
    }

    /** What the zone's servers said of the name, if the trace ended there. */
    private List<String> replies(Name asked) {
        return step.filter(known -> known.zone().equals(asked)).stream()
                .flatMap(known -> known.replies().stream())
                .map(reply -> ReplyLine.of(reply.outcome()))
                .distinct()
                .limit(2)
                .toList();
    }

    private static String delegates(Delegation cut) {
        List<Nameserver> servers = cut.servers();
        return servers.isEmpty()
                ? "Names no server"
                : "Points to " + servers.get(0).name()
                        + (servers.size() > 1 ? " and " + (servers.size() - 1) + " more" : "");
    }
}
