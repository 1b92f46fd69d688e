package dev.parallax.engine.rules.resolver;

import dev.parallax.core.incident.Severity;
import dev.parallax.engine.evidence.facts.HostedRecords;
import dev.parallax.engine.evidence.name.Evidence;
import dev.parallax.engine.evidence.name.NameEvidence;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.rules.Explanation;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.PublicZones;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Commands;
import dev.parallax.engine.text.Words;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The zone has been put right, and a resolver has not asked it since. */
public final class StaleCache implements Rule.OfSymptom {
    @Override
    public String meaning() {
        return "The zone gives the expected answer, and a resolver an older one.";
    }

    @Override
    public boolean mayPass() {
        return true;
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.RESOLVER, "It repeats an older answer");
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
    public Verdict judge(Symptom symptom) {
        if (!symptom.isWrongAnswer() && !(symptom.isDenial() && symptom.hasOutdatedChain())) {
            return Verdict.notThis();
        }
        NameEvidence name = symptom.name();
        Optional<HostedRecords> listed = name.privateView().attached(symptom.vantage(), symptom.link());
        CacheSigns signs = new CacheSigns(symptom);
        if (!signs.isUnlikeItsZone()) {
            return symptom.authority().isEmpty() && symptom.privateZone().isEmpty()
                    ? Verdict.cannotTell(Evidence.TRACE)
                    : Verdict.notThis();
        }
        Optional<Instant> excusedUntil = name.publicView().supersededAnswerExpires(symptom.outcome());
        Explanation found = Verdict.found(
                        name.name(),
                        "%s has changed, but a resolver still gives the older answer, %s."
                                .formatted(name.name(), Words.answer(symptom.outcome())))
                .in(symptom.vantage().cacheScope())
                // It could also be a zone that answers each place differently.
                .likelyIf(excusedUntil.isEmpty()
                        && listed.isEmpty()
                        && PublicZones.listed(symptom).isEmpty())
                .evidence(listed.map(holding -> List.of(holding.describe()))
                        .orElseGet(() -> name.publicView().steps().stream()
                                .filter(step -> step.trace().fact().question().equals(name.question()))
                                .flatMap(step -> step.describe().stream())
                                .toList()))
                .evidence("At %s, that answer is cached until %s."
                        .formatted(symptom.vantage().name(), Words.time(symptom.cachedUntil())))
                .evidence(signs.caveats())
                .fix(
                        excusedUntil
                                .filter(end -> end.plus(CacheSigns.SLACK)
                                        .isBefore(symptom.seen().receivedAt()))
                                .map(end ->
                                        "The old TTL ran out at %s, so waiting may not help. Flush the resolver's cache, and look for a minimum TTL, for expired answers served while the zone is out of reach, or for a local entry."
                                                .formatted(Words.time(end)))
                                .orElse(
                                        "Wait until then, and keep the old target working meanwhile. To end it sooner, flush the resolver's cache, and that of any resolver that it forwards to."))
                .fix("Before the next change, lower the record's TTL, and wait for the old TTL to pass.")
                .confirmWith(
                        Commands.dig(
                                        symptom.resolver(),
                                        name.question().about(symptom.reply().askedAs()))
                                + " shows the TTL counting down. If the same answer comes back once it has run out, the zone gives it to this place: add it to `expect`");
        return excusedUntil.filter(name.evidence().now()::isBefore).isPresent() ? found.atMost(Severity.INFO) : found;
    }
}
