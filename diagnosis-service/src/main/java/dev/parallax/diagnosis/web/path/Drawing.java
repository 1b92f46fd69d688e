package dev.parallax.diagnosis.web.path;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.ServerAddress;
import dev.parallax.core.dns.Suffixes;
import dev.parallax.core.fact.Observation;
import dev.parallax.core.incident.Incident;
import dev.parallax.core.watch.Vantage;
import dev.parallax.diagnosis.text.Words;
import dev.parallax.diagnosis.web.path.Fault.Place;
import dev.parallax.diagnosis.web.path.Stop.Part;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lays out the path of one incident, and marks its cause's place on it. */
final class Drawing {
    private static final int REPLIES_SHOWN = 3;

    private final Incident incident;
    private final PathFacts facts;
    private final Fault fault;
    private final Name subject;
    private final @Nullable Name watched;

    /** The watched name, or the name that its CNAMEs lead to if the fault is there. */
    private final @Nullable Name asked;

    Drawing(Incident incident, @Nullable Name watched, PathFacts facts) {
        this.incident = incident;
        this.facts = facts;
        this.watched = watched;
        this.fault = Fault.of(incident.cause()).orElse(Fault.UNKNOWN);
        this.subject = Name.of(incident.subject());
        // A placeholder's subject is the kops cluster, above the names themselves.
        this.asked = isAt(Place.RECORD, Place.CHAIN, Place.CLUSTER_RECORD)
                        && !incident.cause().equals("placeholder-record")
                ? subject
                : watched;
    }

    ResolutionPath path() {
        Optional<Stop> local = localZone();
        List<Stop> outside = outside();
        List<Stop> inside = new ArrayList<>();
        if (isAt(Place.PUBLISHING)) {
            inside.add(new Stop(Part.CONTROLLER, incident.subject(), List.of("In " + incident.scope())));
            if (outside.isEmpty() || !isSeenOutside()) {
                // From inside alone, and without a listing, nothing shows whether its zone is public.
                local = local.or(() -> Optional.of(new Stop(Part.MANAGED, null, List.of())));
                inside.add(local.get());
                outside = List.of();
            }
        } else {
            local.ifPresent(inside::add);
        }
        List<Stop> shared = new ArrayList<>(List.of(resolver(), vantage()));
        if (isAt(Place.CONNECTION)) {
            shared.add(new Stop(Part.ENDPOINT, incident.subject(), List.of()));
        }
        Part localPart = local.map(Stop::part).orElse(Part.PRIVATE);
        return new ResolutionPath(watched, outside, inside, shared, mark(outside, inside, localPart), unused(inside));
    }

    private @Nullable Mark mark(List<Stop> outside, List<Stop> inside, Part local) {
        String words = fault.words();
        return switch (fault.place()) {
            case NOWHERE -> null;
            case REGISTRY ->
                incident.summary().contains("there is no top-level domain")
                        ? new Mark(Part.ROOT, null, "It has no such top-level domain")
                        : new Mark(Part.REGISTRY, null, words);
            case DELEGATION -> new Mark(outside.get(outside.size() - 2).part(), Part.ZONE, words);
            case NAME_SERVERS, PUBLIC_RECORD -> new Mark(Part.ZONE, null, words);
            case RECORD, CHAIN ->
                new Mark(incident.scope() != null || outside.isEmpty() ? local : Part.ZONE, null, words);
            case UPSTREAM -> new Mark(Part.ZONE, Part.RESOLVER, words);
            case PRIVATE_ZONE, CLUSTER_RECORD -> new Mark(local, null, words);
            case ATTACHMENT -> new Mark(local, Part.RESOLVER, words);
            case PUBLISHING -> new Mark(Part.CONTROLLER, inside.size() > 1 ? local : Part.ZONE, words);
            case RESOLVER -> new Mark(Part.RESOLVER, null, words);
            case LAST_HOP -> new Mark(Part.RESOLVER, Part.VANTAGE, words);
            case VANTAGE -> new Mark(Part.VANTAGE, null, words);
            case CONNECTION -> new Mark(Part.VANTAGE, Part.ENDPOINT, words);
        };
    }

    /** The zone that the cause itself shows the affected resolvers not to ask. */
    private @Nullable Part unused(List<Stop> inside) {
        if (isAt(Place.PUBLIC_RECORD)) {
            return Part.PRIVATE;
        }
        boolean askedInside = isAt(Place.PRIVATE_ZONE, Place.CLUSTER_RECORD)
                || (isAt(Place.RECORD, Place.CHAIN) && incident.scope() != null);
        return askedInside && !inside.isEmpty() ? Part.ZONE : null;
    }

    private List<Stop> outside() {
        if (isAt(Place.REGISTRY, Place.DELEGATION, Place.NAME_SERVERS)) {
            return PublicLane.toZone(subject, facts).stops(false);
        }
        return isLocalOnly() ? List.of() : PublicLane.toName(asked, facts).stops(isAt(Place.CHAIN));
    }

    private boolean isLocalOnly() {
        return isAt(Place.CLUSTER_RECORD)
                || (asked != null && Suffixes.isInsideOnly(asked) && !isAt(Place.PUBLIC_RECORD, Place.UPSTREAM));
    }

    private Optional<Stop> localZone() {
        String scope = incident.scope();
        if (scope != null && isAt(Place.PUBLIC_RECORD, Place.PRIVATE_ZONE, Place.ATTACHMENT)) {
            return Optional.of(PrivateStop.ofScope(subject, scope, asked, facts));
        }
        if (isAt(Place.CLUSTER_RECORD) || (asked != null && Suffixes.isClusterOnly(asked))) {
            return Optional.of(new Stop(Part.CLUSTER, null, List.of("In " + Words.some(incident.vantages()))));
        }
        if (scope != null && isAt(Place.RECORD, Place.CHAIN, Place.CONNECTION)) {
            return Optional.of(PrivateStop.ofScope(null, scope, asked, facts));
        }
        boolean needed = isLocalOnly() || isAt(Place.PUBLIC_RECORD, Place.PRIVATE_ZONE, Place.ATTACHMENT);
        return PrivateStop.attached(asked, facts)
                .or(() -> Optional.of(new Stop(Part.PRIVATE, null, List.of())).filter(unnamed -> needed));
    }

    private Stop resolver() {
        List<String> addresses = facts.vantages().stream()
                .flatMap(vantage -> vantage.resolvConf().resolvers().stream())
                .map(Object::toString)
                .distinct()
                .toList();
        Map<String, Set<ServerAddress>> byReply = facts.observations().stream()
                .flatMap(seen -> seen.lookups().stream())
                .collect(Collectors.groupingBy(
                        lookup -> Replies.atEndOfChain(lookup.outcome()),
                        LinkedHashMap::new,
                        Collectors.mapping(Observation.Lookup::resolver, Collectors.toCollection(LinkedHashSet::new))));
        List<String> replies = byReply.entrySet().stream()
                .map(reply -> reply.getKey() + (byReply.size() > 1 ? " (" + Words.some(reply.getValue()) + ")" : ""))
                .toList();
        return new Stop(Part.RESOLVER, addresses.isEmpty() ? null : Words.some(addresses), few(replies));
    }

    private static List<String> few(List<String> lines) {
        return lines.size() <= REPLIES_SHOWN
                ? lines
                : Stream.concat(
                                lines.stream().limit(REPLIES_SHOWN),
                                Stream.of("and " + (lines.size() - REPLIES_SHOWN) + " more"))
                        .toList();
    }

    private Stop vantage() {
        List<String> networks = facts.vantages().stream()
                .flatMap(vantage -> Stream.ofNullable(vantage.network()))
                .distinct()
                .toList();
        boolean allOnOne = networks.size() == 1 && facts.vantages().stream().allMatch(any -> any.network() != null);
        return new Stop(
                Part.VANTAGE,
                incident.vantages().isEmpty() ? null : Words.some(incident.vantages()),
                allOnOne ? List.of("In " + networks.get(0)) : List.of());
    }

    private boolean isSeenOutside() {
        return !facts.vantages().stream().allMatch(Vantage::isInside);
    }

    private boolean isAt(Place... places) {
        return List.of(places).contains(fault.place());
    }
}
