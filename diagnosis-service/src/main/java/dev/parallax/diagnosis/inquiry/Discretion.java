package dev.parallax.diagnosis.inquiry;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.dns.Soa;
import dev.parallax.core.dns.Suffixes;
import dev.parallax.diagnosis.evidence.NameEvidence;
import dev.parallax.diagnosis.evidence.PrivateView;
import dev.parallax.diagnosis.evidence.PrivateZone;
import dev.parallax.diagnosis.evidence.VantageEvidence;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Keeps a private zone's names from public name servers, unless they are expected to resolve outside. */
final class Discretion {
    private Discretion() {}

    /** The link itself, or only the apex of its zone while it is not known whose that zone is, or nothing. */
    static List<Question> whatToTrace(NameEvidence name, Name link) {
        if (Suffixes.isInsideOnly(link) || name.vantages().stream().anyMatch(vantage -> vantage.isClusterName(link))) {
            return List.of();
        }
        List<Question> itself = List.of(name.question().about(link));
        boolean seenOutside = name.sightings().stream()
                .anyMatch(sighting ->
                        !sighting.vantage().isInside() && sighting.chainNames().contains(link));
        if (seenOutside || (link.equals(name.name()) && name.isExpectedOutside())) {
            return itself;
        }
        PrivateView inside = name.privateView();
        if (!inside.holding(link).isEmpty()) {
            return List.of();
        }
        List<Question> apexes = new ArrayList<>();
        boolean isPublic = false;
        for (VantageEvidence vantage : name.liveVantages()) {
            Optional<PrivateZone> zone = inside.zoneAt(vantage, link);
            Optional<Soa> soa = inside.soaAt(vantage, link);
            if (zone.isPresent()) {
                // The twin of a public domain that lacks the name may be hiding it, and the name is not one of its own.
                boolean mayHide = name.resolving(link).stream()
                                .noneMatch(sighting -> sighting.vantage().isInside())
                        && Suffixes.registeredDomain(link).equals(zone.get().name());
                return mayHide ? itself : List.of();
            } else if (soa.isPresent()
                    && inside.sideOf(soa.get(), vantage, link) == PrivateView.Side.UNKNOWN
                    && !Suffixes.isRegistry(soa.get().zone())) {
                apexes.add(new Question(soa.get().zone(), RecordType.SOA));
            } else {
                isPublic |= soa.isPresent() || failsAtLiveResolver(name, vantage);
            }
        }
        return !apexes.isEmpty() ? apexes : isPublic ? itself : List.of();
    }

    /** With no sign of a private zone, only a trace can explain that. */
    private static boolean failsAtLiveResolver(NameEvidence name, VantageEvidence vantage) {
        return name.symptoms().stream()
                        .anyMatch(symptom -> symptom.vantage().equals(vantage)
                                && !vantage.deadResolvers().contains(symptom.resolver()))
                && vantage.upstreams().stream()
                        .allMatch(upstream -> upstream.deadResolvers().isEmpty());
    }
}
