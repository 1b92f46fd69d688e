package dev.parallax.engine.rules.delegation;

import com.google.common.collect.Lists;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.dns.Suffixes;
import dev.parallax.engine.evidence.name.AuthoritativeStep;
import dev.parallax.engine.evidence.name.Evidence;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.evidence.zone.IntendedServers;
import dev.parallax.engine.evidence.zone.ZoneEvidence;
import dev.parallax.engine.rules.Explanation;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.ProvisioningGrace;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Commands;
import dev.parallax.engine.text.Words;
import java.util.List;
import java.util.Set;

/** The zone exists at a provider or in the configuration, and its parent has never heard of it. */
public final class DelegationMissing implements Rule.OfZone {
    @Override
    public String meaning() {
        return "A provider or the configuration has the zone, and its parent does not delegate it.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.DELEGATION, "There is no delegation");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.TRACE, Prerequisite.LISTING);
    }

    @Override
    public Verdict judge(ZoneEvidence zone) {
        AuthoritativeStep step = zone.latest().step();
        if (zone.isDelegated() || zone.intent().isEmpty()) {
            return Verdict.notThis();
        } else if (step.verdicts().isEmpty()) {
            // Only a parent that answers can be seen to lack it.
            return Verdict.cannotTell(Evidence.TRACE);
        }
        IntendedServers intent = zone.intent().get();
        Name parent = Lists.reverse(step.zones()).stream()
                .filter(zone.name()::isBelow)
                .findFirst()
                .orElseThrow();
        if (parent.isRoot() || (Suffixes.isRegistry(parent) && Suffixes.isUnregistrable(zone.name()))) {
            // Nobody can delegate it, so it is meant for resolvers that forward to its servers.
            return Verdict.notThis();
        }
        IntendedZoneComparison holdings = new IntendedZoneComparison(zone, intent);
        List<Symptom> symptoms =
                zone.symptoms((member, symptom) -> member.step().zone().equals(parent)
                        && symptom.link().equals(member.step().name())
                        && (symptom.isDenial()
                                ? member.step().denies() && !isPrivateName(member, symptom, holdings)
                                : symptom.isWrongAnswer()
                                        && holdings.match(member) == IntendedZoneComparison.Match.DIFFERENT));
        if (Suffixes.isRegistry(parent) && !symptoms.isEmpty()) {
            // That is the domain's registration at fault, not a forgotten NS record.
            return Verdict.notThis();
        }
        List<Name> hidden = zone.members().stream()
                .filter(member -> member.step().zone().equals(parent)
                        && member.step().has()
                        && holdings.match(member) == IntendedZoneComparison.Match.ABSENT)
                .map(member -> member.step().name())
                .distinct()
                .toList();
        Explanation found = Verdict.found(
                        zone.name(),
                        "Zone %s exists, but its parent %s does not delegate it, so nobody asks its servers."
                                .formatted(zone.name(), parent))
                .evidence("Zone %s has no NS records for %s.".formatted(parent, zone.name()))
                .evidence(intent.describe(zone.name()))
                .explains(symptoms)
                .endangers(zone);
        if (!hidden.isEmpty()) {
            found.fix("First copy %s from zone %s into %s: a delegation hides all that the parent has below it."
                    .formatted(Words.some(hidden), parent, zone.name()));
        }
        found.fix(
                Suffixes.isRegistry(parent)
                        ? "At the registrar, check that %s is registered, and set its name servers to %s."
                                .formatted(zone.name(), Words.all(intent.servers()))
                        : ServerLines.setInParent(
                                zone, parent, intent.servers(), hidden.isEmpty() && !symptoms.isEmpty()));
        holdings.example(symptoms).ifPresent(member -> {
            found.evidence(holdings.describe(member));
            if (holdings.match(member) == IntendedZoneComparison.Match.ABSENT) {
                found.fix("That zone lacks %s too: add it there."
                        .formatted(member.step().name()));
            }
        });
        if (symptoms.isEmpty() && holdings.diverging().isEmpty()) {
            found.harmlessIf(true)
                    .evidence(
                            "No watched name fails or gets another answer than that zone holds, so it may just be unused.");
        }
        return ProvisioningGrace.forZone(found, intent.hosted(), symptoms)
                .confirmWith(Commands.digTrace(new Question(zone.name(), RecordType.NS)));
    }

    /** Delegating the zone would not help a name that only a private zone has. */
    private static boolean isPrivateName(ZoneEvidence.Member member, Symptom symptom, IntendedZoneComparison holdings) {
        return holdings.match(member) == IntendedZoneComparison.Match.ABSENT
                && !symptom.name().privateView().holding(symptom.link()).isEmpty();
    }
}
