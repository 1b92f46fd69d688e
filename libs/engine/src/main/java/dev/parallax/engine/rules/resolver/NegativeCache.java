package dev.parallax.engine.rules.resolver;

import dev.parallax.core.dns.Soa;
import dev.parallax.engine.evidence.cloud.AliasTarget;
import dev.parallax.engine.evidence.facts.HostedRecords;
import dev.parallax.engine.evidence.name.AuthoritativeStep;
import dev.parallax.engine.evidence.name.Evidence;
import dev.parallax.engine.evidence.name.PrivateZone;
import dev.parallax.engine.evidence.name.ResolverReply;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.rules.AskedZone;
import dev.parallax.engine.rules.Explanation;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.ProvisioningGrace;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Commands;
import dev.parallax.engine.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The name exists now, and a resolver still repeats the denial that its zone gave earlier. */
public final class NegativeCache implements Rule.OfSymptom {
    @Override
    public String meaning() {
        return "The zone has the name now, and a resolver repeats that zone's earlier denial.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.RESOLVER, "It repeats a cached denial");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.TRACE);
    }

    @Override
    public boolean isAftereffect() {
        return true;
    }

    @Override
    public boolean isExcusedByGrace() {
        return true;
    }

    @Override
    public Verdict judge(Symptom symptom) {
        Optional<Soa> soa = symptom.denialSoa();
        if (soa.isEmpty() || AskedZone.deniesWhatItLists(symptom)) {
            return Verdict.notThis();
        }
        Optional<PrivateZone> zone = symptom.privateZone();
        if (zone.isPresent()) {
            return judgeInside(symptom, soa.get(), zone.get());
        }
        Optional<AuthoritativeStep> authority = symptom.authority();
        if (authority.isEmpty()) {
            return Verdict.cannotTell(Evidence.TRACE);
        }
        // A denial from a zone further up dates from before the delegation.
        return authority.get().has()
                        && authority.get().zones().contains(soa.get().zone())
                ? cached(symptom, soa.get(), authority.get().describe())
                : Verdict.notThis();
    }

    private static Verdict judgeInside(Symptom symptom, Soa soa, PrivateZone zone) {
        if (zone.holding().isPresent()) {
            HostedRecords holding = zone.holding().get();
            // An alias whose target is gone is denied afresh each time.
            boolean mayDangle = AskedZone.aliasTargets(symptom).stream()
                            .anyMatch(target -> target.state() == AliasTarget.State.UNKNOWN)
                    && symptom.outcome().status().equals("NODATA");
            return holding.holds() && !mayDangle && symptom.name().privateView().isHeard(symptom.vantage(), holding)
                    ? cached(symptom, soa, List.of(holding.describe()))
                    : Verdict.notThis();
        }
        List<String> neighbours = symptom.name().resolving(symptom.link()).stream()
                .filter(other -> other.vantage().sharesPlaceWith(symptom.vantage())
                        && !symptom.vantage().isClusterName(symptom.link()))
                .filter(other -> symptom.name()
                        .closeLookAt(other.vantage())
                        .filter(look -> look.zones().stream()
                                .anyMatch(found -> found.name().equals(symptom.link())
                                        && found.soa().zone().equals(zone.name())))
                        .isPresent())
                .map(ResolverReply::describe)
                .toList();
        return neighbours.isEmpty()
                ? Verdict.notThis()
                : cached(symptom, soa, neighbours).likelyIf(true);
    }

    private static Explanation cached(Symptom symptom, Soa soa, List<String> proof) {
        String until = Words.time(symptom.cachedUntil());
        Explanation found = Verdict.found(
                        symptom.subject(),
                        "%s exists now, but resolvers still repeat a cached denial.".formatted(symptom.subject()))
                .in(symptom.vantage().cacheScope())
                .evidence(proof)
                .evidence("At %s, the denial carries the SOA of %s and is cached until %s."
                        .formatted(symptom.vantage().name(), soa.zone(), until))
                .fix(
                        "Nothing in the zone needs to change: wait for the denial to expire. To end it sooner, flush the resolver's cache, and that of any resolver that it forwards to.")
                .fix("Next time, create the record before anything asks for it.")
                .confirmWith(Commands.dig(
                                symptom.resolver(), symptom.name().question().about(symptom.link()))
                        + " shows the SOA's TTL counting down");
        return ProvisioningGrace.isAwaited(symptom.name(), symptom.link())
                ? ProvisioningGrace.forLoadBalancer(found, symptom.name(), symptom.link())
                : found;
    }
}
