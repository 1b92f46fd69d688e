package dev.parallax.engine.evidence.name;

import com.google.common.collect.Lists;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Soa;
import dev.parallax.core.dns.Suffixes;
import dev.parallax.core.fact.Delegation;

/** The zone that a name is counted under. It needs no trace of the name itself, so it stays the same during an investigation. */
public final class HomeZone {
    private HomeZone() {}

    public static Name of(NameEvidence name) {
        return of(name, name.name());
    }

    /** For one link of the name's chain. */
    public static Name of(NameEvidence name, Name link) {
        return name.symptoms().stream()
                .filter(symptom -> symptom.subject().equals(link))
                .flatMap(symptom -> symptom
                        .denialSoa()
                        .map(Soa::zone)
                        .filter(zone -> !Suffixes.isRegistry(zone))
                        .or(() -> symptom.privateZone().map(PrivateZone::name))
                        .stream())
                .findFirst()
                .or(() -> Lists.reverse(link.lineage()).stream()
                        .filter(above -> name.evidence()
                                .facts()
                                .get(Delegation.class, Delegation.key(above))
                                .isPresent())
                        .findFirst()
                        .filter(zone -> !Suffixes.isRegistry(zone)))
                .orElseGet(() -> Suffixes.registeredDomain(link));
    }
}
