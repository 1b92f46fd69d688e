package dev.parallax.engine.rules.resolver;

import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.SpecialAddresses;
import dev.parallax.core.dns.Suffixes;
import dev.parallax.engine.evidence.facts.HostedRecords;
import dev.parallax.engine.evidence.name.AuthoritativeStep;
import dev.parallax.engine.evidence.name.NameAtVantage;
import dev.parallax.engine.evidence.name.NameEvidence;
import dev.parallax.engine.evidence.name.ResolverReply;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.rules.Explanation;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Commands;
import dev.parallax.engine.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The zone has the name, and a resolver answers in its place. */
public final class ResolverOverridesAnswer implements Rule.OfLookup {
    @Override
    public String meaning() {
        return "The zone has the name, and a resolver denies, empties or blackholes it without that zone's SOA.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.RESOLVER, "It overrides the zone's answer");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.TRACE);
    }

    @Override
    public Verdict judge(NameAtVantage at) {
        List<Symptom> denials =
                at.symptoms().stream().filter(ResolverOverridesAnswer::isMadeUp).toList();
        List<ResolverReply> holes =
                at.blackHoles().stream().filter(hole -> isMadeUp(at, hole)).toList();
        if (denials.isEmpty() && holes.isEmpty()) {
            return Verdict.notThis();
        }
        ResolverReply first = denials.isEmpty() ? holes.get(0) : denials.get(0).reply();
        NameEvidence name = at.name();
        Optional<AuthoritativeStep> authority =
                name.publicView().authority(first.link()).filter(AuthoritativeStep::has);
        boolean privateAddress = authority.stream()
                .flatMap(step -> step.finalAnswers().stream())
                .flatMap(answer -> answer.values().stream())
                .anyMatch(SpecialAddresses::isPrivate);
        boolean otherZone = !denials.isEmpty() && denials.get(0).denialSoa().isPresent();
        Explanation found = Verdict.found(
                        first.link(),
                        "%s exists, but a resolver answers %s in its zone's place."
                                .formatted(first.link(), Words.answer(first.outcome())))
                .in(at.vantage().cacheScope())
                .likelyIf(authority.isEmpty())
                .evidence(authority
                        .map(AuthoritativeStep::describe)
                        .orElseGet(() -> name.resolving(first.link()).stream()
                                .filter(other -> !NameAtVantage.isBlackHole(other.outcome()))
                                .limit(1)
                                .map(ResolverReply::describe)
                                .toList()))
                .evidence(
                        denials.isEmpty()
                                ? first.describe()
                                : "The denial does not carry that zone's SOA, so it is not the zone's own, nor a cached copy.")
                .explains(denials)
                .explains(at.symptoms().stream()
                        .filter(symptom -> holes.contains(symptom.reply()))
                        .toList())
                .onlyAsExplanationIf(holes.isEmpty())
                .endangers(List.of(name), at.vantage())
                .criticalIf(true)
                .fix(
                        otherZone
                                ? "Make this resolver ask the server that has the zone: check where it forwards %s."
                                        .formatted(first.link())
                                : "Allow %s in the resolver's block list, DNS firewall or response policy, or remove its local entry."
                                        .formatted(first.link()));
        if (privateAddress) {
            found.fix(
                    "The zone answers with a private address, which rebind protection strips: exempt the domain (private-domain in Unbound, rebind-domain-ok in dnsmasq).");
        }
        return found.confirmWith(
                Commands.dig(first.lookup().resolver(), name.question().about(first.link())) + " from "
                        + at.vantage().name());
    }

    private static boolean isMadeUp(Symptom symptom) {
        if (!symptom.isDenial() || symptom.vantage().isClusterName(symptom.link()) || symptom.hasOutdatedChain()) {
            return false;
        }
        NameEvidence name = symptom.name();
        if (symptom.denialSoa().isPresent()) {
            // A real zone's denial is an override only if a neighbour shows that another zone should have been asked.
            return symptom.privateZone().isEmpty()
                    && name.resolving(symptom.link()).stream()
                            .anyMatch(other -> other.vantage().sharesPlaceWith(symptom.vantage())
                                    && name.privateView()
                                            .zoneAt(other.vantage(), symptom.link())
                                            .isPresent());
        }
        return name.privateView()
                .attached(symptom.vantage(), symptom.link())
                .map(HostedRecords::holds)
                .orElseGet(() -> symptom.authority()
                        .map(step -> !step.finalAnswers().isEmpty())
                        .orElseGet(() -> !Suffixes.isInsideOnly(symptom.link())
                                && name.resolving(symptom.link()).stream()
                                        .anyMatch(other -> !other.vantage().isInside())));
    }

    private static boolean isMadeUp(NameAtVantage at, ResolverReply hole) {
        List<Outcome> own = at.name()
                .publicView()
                .authority(hole.askedAs())
                .map(AuthoritativeStep::finalAnswers)
                .orElse(List.of());
        return !own.isEmpty()
                && own.stream().noneMatch(NameAtVantage::isBlackHole)
                && at.name().privateView().zoneAt(at.vantage(), hole.askedAs()).isEmpty()
                && hole.outcome().values().stream()
                        .noneMatch(value ->
                                at.target().expect().acceptsValue(at.name().type(), value));
    }
}
