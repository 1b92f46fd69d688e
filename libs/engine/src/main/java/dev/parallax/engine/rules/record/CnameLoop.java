package dev.parallax.engine.rules.record;

import static java.util.stream.Collectors.joining;

import dev.parallax.core.dns.Alias;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.engine.evidence.facts.HostedRecords;
import dev.parallax.engine.evidence.name.AuthoritativeStep;
import dev.parallax.engine.evidence.name.Evidence;
import dev.parallax.engine.evidence.name.NameEvidence;
import dev.parallax.engine.evidence.name.PrivateZone;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.rules.AskedZone;
import dev.parallax.engine.rules.Explanation;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Commands;
import dev.parallax.engine.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A chain of CNAMEs that never reaches a record. */
public final class CnameLoop implements Rule.OfSymptom {
    @Override
    public String meaning() {
        return "The CNAME chain returns to an earlier name.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.CHAIN, "The CNAMEs form a loop");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.TRACE);
    }

    @Override
    public Verdict judge(Symptom symptom) {
        List<Name> chain = new ArrayList<>();
        Optional<Name> next = Optional.of(symptom.reply().askedAs());
        while (next.isPresent() && !chain.contains(next.get())) {
            chain.add(next.get());
            next = target(symptom, next.get());
        }
        // A routing policy may have sent this lookup another way than round the loop.
        if (next.isEmpty() || symptom.isWrongAnswer() || (symptom.isDenial() && !chain.contains(symptom.link()))) {
            Name last = chain.get(chain.size() - 1);
            return !symptom.isBreakdown() || isSeenAtSource(symptom, last)
                    ? Verdict.notThis()
                    : Verdict.cannotTell(
                            symptom.name()
                                            .privateView()
                                            .zoneAt(symptom.vantage(), last)
                                            .isPresent()
                                    ? AskedZone.LISTING
                                    : Evidence.TRACE);
        }
        List<Name> loop = chain.subList(chain.indexOf(next.get()), chain.size());
        // However many watched names lead into it, one loop is one fault.
        Name subject = loop.stream()
                .filter(name -> symptom.name()
                        .evidence()
                        .name(symptom.name().question().about(name))
                        .isPresent())
                .min(Comparator.naturalOrder())
                .orElse(loop.get(0));
        NameEvidence name = symptom.name();
        Question question = new Question(subject, RecordType.CNAME);
        boolean inside = loop.stream()
                .anyMatch(link ->
                        name.privateView().zoneAt(symptom.vantage(), link).isPresent());
        boolean traced = !inside && name.publicView().authority(subject).isPresent();
        Explanation found = Verdict.found(
                        subject, "The CNAMEs of %s lead back to it, and never to a record.".formatted(subject))
                .in(name.privateView()
                        .zoneAt(symptom.vantage(), subject)
                        .map(PrivateZone::scope)
                        .orElse(null))
                .evidence("The chain is %s -> %s."
                        .formatted(chain.stream().map(Name::text).collect(joining(" -> ")), next.get()))
                .fix("Point one of %s at the real target, or give it an address in place of its CNAME."
                        .formatted(Words.all(loop)))
                .confirmWith(
                        traced
                                ? Commands.digTrace(question)
                                : Commands.dig(symptom.resolver(), question) + " from "
                                        + symptom.vantage().name());
        loop.forEach(link -> name.holdingAt(symptom.vantage(), link)
                .flatMap(HostedRecords::wildcard)
                .ifPresent(wildcard ->
                        found.evidence("%s has no record of its own, and gets its CNAME from the wildcard %s."
                                .formatted(link, wildcard))));
        return loop.stream().allMatch(link -> isSeenAtSource(symptom, link))
                ? found
                : found.likelyIf(true)
                        .evidence(
                                "Only the resolver shows some of these CNAMEs. If one was just turned round, it may have the old one cached.");
    }

    /** Whether the link's own zone was read or asked, as opposed to a resolver. */
    private static boolean isSeenAtSource(Symptom symptom, Name link) {
        return symptom.name()
                .privateView()
                .zoneAt(symptom.vantage(), link)
                .map(zone -> zone.holding().isPresent())
                .orElseGet(() -> symptom.name().publicView().authority(link).isPresent());
    }

    private static Optional<Name> target(Symptom symptom, Name link) {
        Optional<PrivateZone> zone = symptom.name().privateView().zoneAt(symptom.vantage(), link);
        Optional<AuthoritativeStep> authority =
                symptom.name().publicView().authority(link).filter(step -> zone.isEmpty());
        Optional<HostedRecords> listed = zone.flatMap(PrivateZone::holding);
        if (listed.isPresent()) {
            return listed.get().targets().stream().findFirst();
        }
        Stream<Alias> aliases = authority
                .map(step -> step.verdicts().stream().flatMap(reply -> reply.outcome().chain().stream()))
                .orElseGet(() -> symptom.outcome().chain().stream());
        return aliases.filter(alias -> alias.name().equals(link))
                .map(Alias::target)
                .findFirst();
    }
}
