package dev.parallax.engine.rules;

import dev.parallax.engine.evidence.cloud.AliasTarget;
import dev.parallax.engine.evidence.facts.HostedRecords;
import dev.parallax.engine.evidence.name.AuthoritativeStep;
import dev.parallax.engine.evidence.name.OtherParties;
import dev.parallax.engine.evidence.name.PrivateZone;
import dev.parallax.engine.evidence.name.Symptom;
import java.util.List;
import java.util.Optional;

/** The listed zone, private or public, from which a symptom's link is answered. */
public final class AskedZone {
    /** What a rule lacks when no provider shows the zone's records. */
    public static final String LISTING = "provider's listing";

    private AskedZone() {}

    public static Optional<HostedRecords> of(Symptom symptom) {
        Optional<PrivateZone> inside = symptom.privateZone();
        if (inside.isPresent()) {
            return inside.get().holding();
        }
        // Without a trace, the denial's SOA still tells one hosted zone from its twin.
        return PublicZones.listed(symptom)
                .or(() -> symptom.denialSoa()
                        .filter(soa -> symptom.authority().isEmpty())
                        .flatMap(soa -> symptom.name().holdings(symptom.link()).stream()
                                .filter(holding -> holding.zone().name().equals(soa.zone())
                                        && holding.zone().nameservers().contains(soa.primary()))
                                .findFirst()));
    }

    public static List<AliasTarget> aliasTargets(Symptom symptom) {
        return of(symptom)
                .map(holding -> AliasTarget.behind(symptom.name(), holding))
                .orElse(List.of());
    }

    /** Whether the empty answer may be that of an alias without a target, which only a listing would show. */
    public static boolean mayHideAlias(Symptom symptom) {
        return symptom.outcome().status().equals("NODATA")
                && symptom.name().type().isAddress()
                && of(symptom).isEmpty()
                && !symptom.vantage().isClusterName(symptom.link())
                && symptom.authority().filter(AuthoritativeStep::deniesTheName).isEmpty()
                && !OtherParties.control(symptom.name(), symptom.link());
    }

    /** Whether the zone lists the record and denies it all the same, each time that it is asked from here. */
    public static boolean deniesWhatItLists(Symptom symptom) {
        return symptom.isDenial()
                && (aliasTargets(symptom).stream().anyMatch(AliasTarget::givesNothing)
                        || (symptom.outcome().status().equals("NODATA")
                                && of(symptom)
                                        .filter(HostedRecords::isOnlyForSomePlaces)
                                        .isPresent()));
    }
}
