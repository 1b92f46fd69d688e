package dev.parallax.engine.rules.privatezone;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.dns.Suffixes;
import dev.parallax.engine.evidence.facts.HostedRecords;
import dev.parallax.engine.evidence.name.AuthoritativeStep;
import dev.parallax.engine.evidence.name.CapturedChallenge;
import dev.parallax.engine.evidence.name.Evidence;
import dev.parallax.engine.evidence.name.NameEvidence;
import dev.parallax.engine.evidence.name.PrivateZone;
import dev.parallax.engine.evidence.name.ResolverReply;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.rules.Explanation;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.PublicZones;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.rules.kubernetes.SkippedName;
import dev.parallax.engine.text.Commands;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Resolves inside the network, while the public zone says that it does not exist. */
public final class PrivateZoneOnly implements Rule.OfSymptom {
    @Override
    public String meaning() {
        return "The name is only in a private zone, and is expected to resolve outside.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.PUBLIC_RECORD, "The record is not here");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.TRACE);
    }

    @Override
    public Verdict judge(Symptom symptom) {
        if (!symptom.isDenial()
                || symptom.vantage().isInside()
                || symptom.privateZone().isPresent()
                || symptom.hasOutdatedChain()) {
            return Verdict.notThis();
        }
        NameEvidence name = symptom.name();
        Name link = symptom.link();
        List<ResolverReply> inside = name.resolving(link).stream()
                .filter(reply ->
                        name.privateView().zoneAt(reply.vantage(), link).isPresent())
                .toList();
        Optional<PrivateZone> zone = inside.stream()
                .findFirst()
                .flatMap(reply -> name.privateView().zoneAt(reply.vantage(), link))
                .or(() -> name.privateView().holding(link).stream().findFirst().map(PrivateZone.Listed::new));
        if (zone.isEmpty()) {
            boolean seenInside = name.lookups().anyMatch(at -> at.vantage().isInside());
            return seenInside || UnseenZones.areListed(name)
                    ? Verdict.notThis()
                    : Verdict.cannotTell("view from inside");
        }
        // Ask the authority: a public resolver may only be repeating a cached denial.
        Optional<AuthoritativeStep> authority = symptom.authority();
        List<HostedRecords> listedPublic = name.holdings(link).stream()
                .filter(holding -> !holding.zone().isPrivate())
                .toList();
        if (authority.isEmpty() && !Suffixes.isInsideOnly(link) && listedPublic.isEmpty()) {
            return Verdict.cannotTell(Evidence.TRACE);
        }
        // A public record that is not served is another fault: it is in the wrong zone, or its target is gone.
        if (!authority.map(AuthoritativeStep::denies).orElse(true)
                || listedPublic.stream()
                        .anyMatch(held -> held.holds() && !(authority.isPresent() && held.holdsByWildcard()))) {
            return Verdict.notThis();
        }
        Explanation found = Verdict.found(
                        zone.get().name(),
                        "Names that must resolve outside exist only in %s."
                                .formatted(zone.get().title()))
                .in(zone.get().scope())
                .likelyIf(authority.isEmpty() && !Suffixes.isInsideOnly(link))
                // A zone that no network asks may be a leftover.
                .likelyIf(inside.isEmpty()
                        && zone.get()
                                .holding()
                                .filter(held -> held.zone().networks().isEmpty())
                                .isPresent())
                .evidence(zone.get().proof())
                .evidence(zone.get().holding().map(HostedRecords::describe).stream()
                        .toList())
                .evidence(inside.stream().limit(1).map(ResolverReply::describe).toList())
                .evidence(authority.map(AuthoritativeStep::describe).orElse(List.of()))
                .fix(publish(symptom));
        if (!CapturedChallenge.isChallenge(symptom.name().question())) {
            found.fix(
                    "If it is meant to be private, use it from inside the network or over a VPN that forwards DNS there, and watch it with `from: [vpc, cluster]`.");
        }
        return SkippedName.addTo(found, symptom)
                .confirmWith(Commands.dig(symptom.resolver(), name.question().about(link)) + " from "
                        + symptom.vantage().name());
    }

    private static String publish(Symptom symptom) {
        Name link = symptom.link();
        if (Suffixes.isInsideOnly(link)) {
            return "No public zone can hold %s. To reach it from outside, give it a name in a public domain."
                    .formatted(link);
        }
        String zone = PublicZones.title(symptom);
        if (CapturedChallenge.isChallenge(symptom.name().question())) {
            return "A certificate authority asks the public DNS: make the ACME client write its challenge to %s, by naming that zone in its settings."
                    .formatted(zone);
        }
        RecordType type = symptom.name().type();
        return type.isAddress()
                ? "If %s is meant to be public, add it to %s, with an address that is reachable from outside."
                        .formatted(link, zone)
                : "If %s is meant to be public, add its %s record to %s.".formatted(link, type, zone);
    }
}
