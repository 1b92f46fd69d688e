package dev.parallax.engine.rules.kubernetes;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.fact.ClusterState;
import dev.parallax.core.fact.HostedZone;
import dev.parallax.engine.clouds.RecordCommands;
import dev.parallax.engine.evidence.facts.HostedRecords;
import dev.parallax.engine.evidence.name.Detour;
import dev.parallax.engine.evidence.name.OwnershipRecords;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.rules.Explanation;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** external-dns touches only records that carry its owner id, and skips the others without a word. */
public final class RecordNotOwned implements Rule.OfSymptom {
    @Override
    public String meaning() {
        return "The record is not what the object wants, and its ownership TXT is absent or another owner's.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.RECORD, "The record is not the controller's to change");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.CONTROLLERS);
    }

    @Override
    public Verdict judge(Symptom symptom) {

        Optional<UnpublishedRecord> unpublished = UnpublishedRecord.of(symptom)
                .filter(found -> !found.desired().ready().isEmpty());
        List<OwnershipRecords> registries =
                unpublished.map(UnpublishedRecord::registries).orElse(List.of());
        if (registries.stream().anyMatch(registry -> !registry.areRead())) {
            return Verdict.cannotTell("reply for its ownership records");
        }
        if (registries.stream()
                .anyMatch(registry ->
                        !registry.knowsOwnId() || (registry.marksSeen().isEmpty() && !registry.knowsFormat()))) {
            return Verdict.cannotTell("reading of the controller's registry");
        }
        return !registries.isEmpty()
                        && registries.stream()
                                .allMatch(registry -> registry.marksSeen().isEmpty() || registry.isAnothers())
                ? explain(unpublished.orElseThrow(), registries.get(0))
                : Verdict.notThis();
    }

    private static Verdict explain(UnpublishedRecord unpublished, OwnershipRecords registry) {
        Symptom symptom = unpublished.symptom();
        Name name = unpublished.name().name();
        List<OwnershipRecords.Mark> marks = registry.marksSeen();
        String owners = Words.all(
                marks.stream().map(OwnershipRecords.Mark::owner).distinct().toList());
        List<Question> toSet = marks.isEmpty()
                ? registry.questionsFor(symptom.outcome())
                : marks.stream()
                        .map(mark -> new Question(mark.at(), RecordType.TXT))
                        .distinct()
                        .toList();
        String value = "heritage=external-dns,external-dns/owner=" + registry.ownId();
        // Each record of a routing policy has a mark of its own, which a plain TXT record cannot replace.
        Optional<HostedZone> zone = unpublished
                .holding()
                .filter(holding -> holding.sets().stream().allMatch(set -> set.routing() == null))
                .map(HostedRecords::zone);
        Explanation found = Verdict.found(
                        name,
                        "%s leaves the outdated record of %s alone, because %s."
                                .formatted(
                                        registry.controller().title(),
                                        name,
                                        marks.isEmpty()
                                                ? "no ownership record marks it as its own"
                                                : "it belongs to owner " + owners))
                .in(unpublished.place().scope())
                .through(ClusterState.Part.CONTROLLERS.of(
                        registry.controller().cluster().name()))
                .evidence(unpublished.describe())
                .evidence(Detour.of(unpublished.name(), symptom.vantage(), symptom.outcome())
                        .flatMap(Detour::proofOfFault)
                        .filter(unused -> marks.isEmpty())
                        .stream()
                        .toList())
                .evidence("The controller's owner id is %s.".formatted(registry.ownId()))
                .evidence(
                        marks.isEmpty()
                                ? List.of("There is no ownership TXT record at "
                                        + Words.all(registry.questions().stream()
                                                .map(Question::name)
                                                .toList()) + ".")
                                : marks.stream()
                                        .map(mark -> "The TXT record at %s names owner %s."
                                                .formatted(mark.at(), mark.owner()))
                                        .toList());
        String condition = marks.isEmpty()
                ? "To hand the record to the controller"
                : "If " + owners + " no longer manages the name";
        toSet.forEach(mark -> found.fix("%s, set the TXT record of %s to \"%s\"%s"
                .formatted(
                        condition,
                        mark.name(),
                        value,
                        zone.map(hosted -> ": "
                                        + (marks.isEmpty()
                                                ? RecordCommands.setRecord(hosted, mark, List.of(value))
                                                : RecordCommands.replaceRecord(hosted, mark, List.of(value))))
                                .orElse("."))));
        if (marks.isEmpty() && !unpublished.desired().targets().isEmpty()) {
            found.fix("Or go on keeping it by hand. " + new RecordRepair(unpublished).step());
        } else if (!marks.isEmpty()) {
            found.fix("If %s still serves the name, leave the record alone, and watch that cluster too."
                    .formatted(owners));
        }
        return found.confirmWith(unpublished
                .place()
                .ask(symptom.resolver(), toSet.isEmpty() ? new Question(name, RecordType.TXT) : toSet.get(0)));
    }
}
