package dev.parallax.engine.rules.record;

import static java.util.stream.Collectors.joining;

import dev.parallax.core.dns.Alias;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.engine.evidence.facts.HostedRecords;
import dev.parallax.engine.evidence.name.AuthoritativeStep;
import dev.parallax.engine.evidence.name.Evidence;
import dev.parallax.engine.evidence.name.PrivateZone;
import dev.parallax.engine.evidence.name.Symptom;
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
        if (next.isEmpty() || symptom.isWrongAnswer()) {
            return symptom.isBreakdown() && symptom.name().publicView().steps().isEmpty()
                    ? Verdict.cannotTell(Evidence.TRACE)
                    : Verdict.notThis();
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
        return Verdict.found(subject, "The CNAMEs of %s lead back to it, and never to a record.".formatted(subject))
                .in(symptom.name()
                        .privateView()
                        .zoneAt(symptom.vantage(), subject)
                        .map(PrivateZone::scope)
                        .orElse(null))
                .evidence("The chain is %s -> %s."
                        .formatted(chain.stream().map(Name::text).collect(joining(" -> ")), next.get()))
                .fix("Point one of %s at the real target, or give it an address in place of its CNAME."
                        .formatted(Words.all(loop)))
                .confirmWith(Commands.digTrace(new Question(subject, RecordType.CNAME)));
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
