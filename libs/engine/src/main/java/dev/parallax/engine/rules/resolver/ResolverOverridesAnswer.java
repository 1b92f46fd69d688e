package dev.parallax.engine.rules.resolver;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.SpecialAddresses;
import dev.parallax.core.dns.Suffixes;
import dev.parallax.engine.evidence.facts.HostedRecords;
import dev.parallax.engine.evidence.name.AuthoritativeStep;
import dev.parallax.engine.evidence.name.NameAtVantage;
import dev.parallax.engine.evidence.name.NameEvidence;
import dev.parallax.engine.evidence.name.ResolverReply;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.rules.AskedZone;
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
        return "The zone has the name, and a resolver blocks it or answers in the zone's place.";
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
        List<Symptom> symptoms = at.symptoms();
        List<ResolverReply> holes =
                at.blackHoles().stream().filter(hole -> isMadeUp(at, hole)).toList();
        List<Symptom> overridden = symptoms.stream()
                .filter(symptom -> isMadeUp(symptom)
                        || isOwnReply(symptom)
                        || isBlockedByPolicy(symptom)
                        || holes.contains(symptom.reply()))
                .toList();
        if (overridden.isEmpty() && holes.isEmpty()) {
            return Verdict.notThis();
        }
        ResolverReply first = holes.isEmpty() ? overridden.get(0).reply() : holes.get(0);
        NameEvidence name = at.name();
        Optional<AuthoritativeStep> authority =
                name.publicView().authority(first.link()).filter(AuthoritativeStep::has);
        Explanation found = Verdict.found(
                        first.link(),
                        "%s exists, but a resolver answers %s in its zone's place."
                                .formatted(first.link(), Words.answer(first.outcome())))
                .in(at.vantage().cacheScope())
                .likelyIf(authority.isEmpty())
                .evidence(authority
                        .map(AuthoritativeStep::describe)
                        .orElseGet(() -> name.resolving(first.link()).stream()
                                .filter(other -> !other.outcome()
                                        .gist()
                                        .equals(first.outcome().gist()))
                                .limit(1)
                                .map(ResolverReply::describe)
                                .toList()))
                .explains(overridden)
                .onlyAsExplanationIf(holes.isEmpty())
                .endangers(List.of(name), at.vantage())
                .criticalIf(true);
        if (holes.isEmpty()) {
            explain(overridden.get(0), found);
        } else {
            found.evidence(first.describe()).fix(allow(first.link()));
        }
        boolean privateAddress = authority.stream()
                .flatMap(step -> step.finalAnswers().stream())
                .flatMap(answer -> answer.values().stream())
                .anyMatch(SpecialAddresses::isPrivate);
        if (privateAddress && !(holes.isEmpty() && overridden.get(0).isWrongAnswer())) {
            found.fix(
                    "The zone answers with a private address, which rebind protection strips: exempt the domain (private-domain in Unbound, rebind-domain-ok in dnsmasq).");
        }
        return found.confirmWith(
                Commands.dig(first.lookup().resolver(), name.question().about(first.link())) + " from "
                        + at.vantage().name());
    }

    private static void explain(Symptom symptom, Explanation found) {
        Name link = symptom.link();
        if (symptom.isBreakdown()) {
            found.evidence("The resolver's extended error says that a policy blocks the name.")
                    .fix(allow(link));
        } else if (isInHostsData(symptom)) {
            found.evidence("CoreDNS's hosts data has an entry for it, so waiting will not help.")
                    .fix("Correct or remove the entry of %s in %s."
                            .formatted(link, ClusterResolverText.configuration(symptom.vantage())));
        } else if (isOwnReply(symptom)) {
            found.likelyIf(true)
                    .evidence(
                            "The reply's TTL does not count down, so it is no cached copy, and waiting will not help.")
                    .fix(
                            symptom.isDenial()
                                    ? "Check where the resolver forwards %s: it seems to ask another copy of the zone, which lacks the record."
                                            .formatted(link)
                                    : "Look for a hosts entry, a rewrite or a local copy of the zone that holds %s in the resolver. If the answer is meant for this place, add it to the target's `expect`."
                                            .formatted(link));
        } else if (symptom.denialSoa().isPresent()) {
            found.evidence("The denial carries another zone's SOA.")
                    .fix("Make this resolver ask the server that has the zone: check where it forwards %s."
                            .formatted(link));
        } else if (new CacheSigns(symptom).provesBlock()) {
            found.evidence(
                            "The denial lacks the zone's SOA, which this resolver gives with other denials. So it is not the zone's own, nor a cached copy.")
                    .fix(allow(link));
        } else {
            found.likelyIf(true)
                    .evidence(
                            "The denial lacks the zone's SOA, as a block list's does. Some resolvers also leave it out of a cached denial.")
                    .fix(allow(link))
                    .fix(
                            "If the record is new, flush the resolver's cache first: a denial that comes back is no cached one.");
        }
    }

    private static String allow(Name link) {
        return "Allow %s in the resolver's block list, DNS firewall or response policy, or remove its local entry."
                .formatted(link);
    }

    /** Extended errors 15 to 17 (RFC 8914): blocked, censored or filtered. */
    static boolean isBlockedByPolicy(Symptom symptom) {
        return symptom.outcome() instanceof Outcome.Failure failure
                && failure.extendedError() != null
                && failure.extendedError() >= 15
                && failure.extendedError() <= 17;
    }

    /** It is not the zone's reply, and no cache's either. A listed private zone's own denial is a matter of its records. */
    private static boolean isOwnReply(Symptom symptom) {
        if (symptom.isBreakdown()
                || symptom.isInClusterData()
                || (symptom.isDenial() && symptom.privateZone().isPresent())) {
            return false;
        }
        CacheSigns signs = new CacheSigns(symptom);
        return (isInHostsData(symptom) || signs.isMadeAnew())
                && signs.isUnlikeItsZone()
                && !AskedZone.deniesWhatItLists(symptom);
    }

    private static boolean isInHostsData(Symptom symptom) {
        return symptom.isWrongAnswer()
                && symptom.vantage()
                        .cluster()
                        .filter(cluster -> cluster.hasHost(symptom.link()))
                        .isPresent();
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
