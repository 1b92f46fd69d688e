package dev.parallax.engine.rules.privatezone;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.engine.clouds.RecordCommands;
import dev.parallax.engine.evidence.facts.HostedRecords;
import dev.parallax.engine.evidence.name.AuthoritativeStep;
import dev.parallax.engine.evidence.name.Evidence;
import dev.parallax.engine.evidence.name.NameEvidence;
import dev.parallax.engine.evidence.name.PrivateZone;
import dev.parallax.engine.evidence.name.ResolverReply;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Commands;
import dev.parallax.engine.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A private zone takes every query below its name, and never falls back on the public zone. */
public final class PrivateZoneShadowsPublic implements Rule.OfSymptom {
    @Override
    public String meaning() {
        return "The name is in the public zone, and an attached private zone covers it and lacks it.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.PRIVATE_ZONE, "It hides the public record");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.TRACE);
    }

    @Override
    public Verdict judge(Symptom symptom) {
        Optional<PrivateZone> zone = symptom.denialSoa().flatMap(soa -> symptom.privateZone());
        if (zone.isEmpty()
                || zone.get().holding().filter(HostedRecords::holds).isPresent()
                || isResolvedByNeighbour(symptom)) {
            return Verdict.notThis();
        }
        NameEvidence name = symptom.name();
        Name link = symptom.link();
        Optional<AuthoritativeStep> authority = symptom.authority();
        List<HostedRecords> listedPublic = name.holdings(link).stream()
                .filter(holding -> !holding.zone().isPrivate() && holding.holds())
                .toList();
        List<String> proof = authority
                .map(step -> step.has() ? step.describe() : List.<String>of())
                .orElseGet(() -> Stream.concat(
                                listedPublic.stream().map(HostedRecords::describe),
                                name.resolving(link).stream()
                                        .filter(other -> !other.vantage().isInside())
                                        .map(ResolverReply::describe))
                        .toList());
        if (proof.isEmpty()) {
            return authority.isEmpty() ? Verdict.cannotTell(Evidence.TRACE) : Verdict.notThis();
        }
        return Verdict.found(
                        zone.get().name(),
                        Words.sentence(
                                zone.get().title()
                                        + " hides public records inside the network: a name that it lacks is not looked up outside"))
                .in(zone.get().scope())
                .likelyIf(zone.get().holding().isEmpty())
                .evidence(proof)
                .evidence(zone.get().proof())
                .evidence(zone.get().holding().map(HostedRecords::describe).stream()
                        .toList())
                .fix("Add %s to the private zone as well%s"
                        .formatted(
                                link,
                                copy(symptom, zone.get())
                                        .map(command -> ": " + command)
                                        .orElse(".")))
                .fix("Or replace the private zone with narrower ones, which cover only the private names.")
                .confirmWith(Commands.dig(symptom.resolver(), name.question().about(link)) + " from "
                        + symptom.vantage().name());
    }

    /** Then the private zone has it, and this resolver only repeats an old denial. */
    private static boolean isResolvedByNeighbour(Symptom symptom) {
        return symptom.privateZone().flatMap(PrivateZone::holding).isEmpty()
                && symptom.name().resolving(symptom.link()).stream()
                        .anyMatch(other -> !other.vantage().equals(symptom.vantage())
                                && other.vantage().sharesPlaceWith(symptom.vantage())
                                && symptom.name()
                                        .privateView()
                                        .zoneAt(other.vantage(), symptom.link())
                                        .isPresent());
    }

    private static Optional<String> copy(Symptom symptom, PrivateZone zone) {
        return zone.holding()
                .flatMap(holding -> symptom.authority()
                        .map(step -> step.verdicts().get(0).outcome())
                        .map(record -> record.chain().isEmpty()
                                ? RecordCommands.setRecord(holding.zone(), holding.question(), record.values())
                                : RecordCommands.setRecord(
                                        holding.zone(),
                                        new Question(symptom.link(), RecordType.CNAME),
                                        List.of(record.lastName(symptom.link())))));
    }
}
