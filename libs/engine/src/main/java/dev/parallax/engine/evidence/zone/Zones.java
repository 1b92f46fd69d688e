package dev.parallax.engine.evidence.zone;

import static java.util.stream.Collectors.toSet;

import dev.parallax.core.dns.Name;
import dev.parallax.core.fact.HostedZone;
import dev.parallax.engine.evidence.facts.HostedRecords;
import dev.parallax.engine.evidence.name.AuthoritativeStep;
import dev.parallax.engine.evidence.name.Evidence;
import dev.parallax.engine.evidence.name.NameEvidence;
import java.util.Collection;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The public zones that the names in focus pass through, or should. */
public final class Zones {
    private final Map<Name, ZoneEvidence> zones = new TreeMap<>(
            Comparator.<Name>comparingInt(zone -> zone.text().length()).thenComparing(Comparator.naturalOrder()));

    private Zones(Evidence evidence) {
        for (NameEvidence name : evidence.names()) {
            for (AuthoritativeStep step : name.publicView().steps()) {
                Set<Name> listed = name.holdings(step.name()).stream()
                        .map(HostedRecords::zone)
                        .filter(zone -> !zone.isPrivate())
                        .map(HostedZone::name)
                        .collect(toSet());
                Set<Name> registered = OwnDomains.of(name);
                step.name().lineage().stream()
                        .filter(zone -> listed.contains(zone)
                                || registered.contains(zone)
                                || evidence.watchedQuestions().declared(zone).isPresent()
                                || (step.zones().contains(zone) && !zone.isSingleLabel()))
                        .forEach(zone -> zones.computeIfAbsent(zone, unused -> new ZoneEvidence(evidence, zone))
                                .add(new ZoneEvidence.Member(name, step)));
            }
        }
        for (NameEvidence name : evidence.names()) {
            if (!name.symptoms().isEmpty() && name.publicView().steps().isEmpty()) {
                name.name().lineage().stream()
                        .map(zones::get)
                        .filter(Objects::nonNull)
                        .forEach(zone -> zone.addUntraced(name));
            }
        }
    }

    public static Zones in(Evidence evidence) {
        return evidence.arranged(Zones.class, Zones::new);
    }

    /** Parents before their children. */
    public Collection<ZoneEvidence> all() {
        return zones.values();
    }

    public Optional<ZoneEvidence> named(Name zone) {
        return Optional.ofNullable(zones.get(zone));
    }
}
