package dev.parallax.engine.rules;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Soa;
import dev.parallax.core.dns.Suffixes;
import dev.parallax.core.fact.HostedZone;
import dev.parallax.engine.evidence.facts.HostedRecords;
import dev.parallax.engine.evidence.name.AuthoritativeStep;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.evidence.zone.Zones;
import dev.parallax.engine.text.Words;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Names the public zone that is asked for a symptom's link. */
public final class PublicZones {
    private PublicZones() {}

    /** The provider's zone behind it, if one is listed and is the one that is delegated. */
    public static Optional<HostedRecords> listed(Symptom symptom) {
        return symptom.authority()
                .flatMap(step -> symptom.name().holdings(symptom.link()).stream()
                        .filter(holding -> holding.zone().name().equals(step.zone()))
                        .filter(holding -> step.verdicts().stream()
                                .anyMatch(reply ->
                                        !Collections.disjoint(reply.servers(), serversOf(symptom, holding.zone()))))
                        .findFirst());
    }

    public static String title(Symptom symptom) {
        return listed(symptom)
                .map(holding -> Words.zone(holding.zone()))
                .or(() -> symptom.authority()
                        .map(AuthoritativeStep::zone)
                        .or(() -> symptom.denialSoa().map(Soa::zone))
                        .filter(zone -> !Suffixes.isRegistry(zone))
                        .map(zone -> "public zone " + zone))
                .orElse("a public zone");
    }

    private static List<Name> serversOf(Symptom symptom, HostedZone hosted) {
        return Zones.in(symptom.name().evidence())
                .named(hosted.name())
                .map(zone -> zone.identities().asListed(hosted.nameservers()))
                .orElse(hosted.nameservers());
    }
}
