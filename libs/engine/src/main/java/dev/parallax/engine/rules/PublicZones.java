package dev.parallax.engine.rules;

import dev.parallax.core.dns.Soa;
import dev.parallax.core.dns.Suffixes;
import dev.parallax.engine.evidence.facts.HostedRecords;
import dev.parallax.engine.evidence.name.AuthoritativeStep;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.text.Words;
import java.util.Optional;

/** Names the public zone that is asked for a symptom's link. */
public final class PublicZones {
    private PublicZones() {}

    /** The provider's zone behind it, if one is listed and is the one that is delegated. */
    public static Optional<HostedRecords> listed(Symptom symptom) {
        return symptom.name().publicView().listed(symptom.link());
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
}
