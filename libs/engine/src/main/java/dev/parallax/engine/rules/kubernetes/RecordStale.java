package dev.parallax.engine.rules.kubernetes;

import dev.parallax.core.dns.ServerAddress;
import dev.parallax.core.fact.Claim;
import dev.parallax.core.fact.ClusterState;
import dev.parallax.core.watch.Target;
import dev.parallax.engine.evidence.cluster.ControllerEvidence;
import dev.parallax.engine.evidence.name.DesiredRecords;
import dev.parallax.engine.evidence.name.Detour;
import dev.parallax.engine.evidence.name.NameAtVantage;
import dev.parallax.engine.evidence.name.NameEvidence;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.rules.Explanation;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Words;
import java.util.List;
import java.util.Set;

/** The object has a load balancer, and the record leads somewhere else. */
public final class RecordStale implements Rule.OfSymptom, Rule.OfLookup {
    @Override
    public String meaning() {
        return "The record does not lead to the object's load balancer, and nothing else explains it.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.RECORD, "The record is out of date");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.OBJECTS);
    }

    @Override
    public boolean isExcusedByGrace() {
        return true;
    }

    /** A record that works, and that nothing shows to be outdated, is only noted. */
    @Override
    public Verdict judge(NameAtVantage at) {
        NameEvidence name = at.name();
        if (name.desiredRecords().all().isEmpty()
                || !name.symptoms().isEmpty()
                || name.targetsAt(at.vantage()).stream()
                        .anyMatch(target -> !target.expect().entries().isEmpty())) {
            return Verdict.notThis();
        }
        return Detour.of(name, at.vantage(), at.seen().outcome())
                .<Verdict>map(detour -> note(detour, at.seen().lookups().get(0).resolver()))
                .orElse(Verdict.notThis());
    }

    @Override
    public Verdict judge(Symptom symptom) {
        return UnpublishedRecord.of(symptom)
                .filter(found -> found.exists()
                        && symptom.kind() != Symptom.Kind.PLACEHOLDER
                        && !found.desired().targets().isEmpty())
                .map(RecordStale::explain)
                .orElse(Verdict.notThis());
    }

    private static Explanation note(Detour detour, ServerAddress resolver) {
        NameEvidence name = detour.name();
        RecordPlace place = new RecordPlace(name, detour.vantage());
        DesiredRecords.DesiredRecord desired = detour.desired().all().get(0);
        return Verdict.found(
                        name.name(),
                        "%s leads elsewhere than to the load balancer of %s, as it does behind a CDN, a firewall or a NAT."
                                .formatted(name.name(), desired.claim().title()))
                .in(place.scope())
                .likelyIf(true)
                .harmlessIf(true)
                .endangers(List.of(name), detour.vantage())
                .through(ClusterState.Part.OBJECTS.of(desired.cluster().name()))
                .evidence(place.describe(detour.desired()))
                .evidence("It resolves to %s. Nothing shows that record to be outdated."
                        .formatted(Words.answer(detour.answer())))
                .fix(
                        "If that is meant, nothing needs to change. A target with an `expect` says so, and alarms when the answer changes.")
                .fix("If nothing should stand in front, point %s at %s."
                        .formatted(name.name(), Words.all(detour.desired().targets())))
                .confirmWith(place.ask(resolver, name.question()));
    }

    private static Verdict explain(UnpublishedRecord unpublished) {
        Symptom symptom = unpublished.symptom();
        NameEvidence name = unpublished.name();
        DesiredRecords.DesiredRecord desired = unpublished.desired().all().stream()
                .filter(one ->
                        !unpublished.desired().publicationOf(one).targets().isEmpty())
                .findFirst()
                .orElseThrow();
        List<ControllerEvidence> managers = unpublished.managers();
        Explanation found = Verdict.found(
                        name.name(),
                        "%s does not lead to the load balancer of %s."
                                .formatted(name.name(), desired.claim().title()))
                .in(unpublished.place().scope())
                .likelyIf(symptom.outcome().chain().isEmpty()
                        && !unpublished.desired().isDefinite(symptom.outcome()))
                .through(ClusterState.Part.OBJECTS.of(desired.cluster().name()))
                .evidence(unpublished.describe())
                .evidence(Detour.of(name, symptom.vantage(), symptom.outcome()).flatMap(Detour::proofOfFault).stream()
                        .toList());
        if (managers.isEmpty() && desired.cluster().sees(ClusterState.Part.CONTROLLERS)) {
            found.evidence("No controller in %s manages this name."
                    .formatted(desired.cluster().name()));
        }
        for (ControllerEvidence manager : managers) {
            manager.passiveUnder()
                    .ifPresentOrElse(
                            setting -> found.evidence("%s manages it, but updates nothing under %s."
                                            .formatted(manager.title(), setting))
                                    .fix("To let the controller follow the load balancer, remove %s: %s"
                                            .formatted(setting, manager.kubectl("edit", manager.workload()))),
                            () -> found.evidence(manager.title() + " manages it, and shows no fault.")
                                    .fix("See why the controller leaves it: "
                                            + manager.kubectl("logs", manager.workload(), "--since=10m")));
        }
        return found.fix(new RecordRepair(unpublished).step())
                .fix(
                        name.targets().stream().allMatch(Target::isDiscovered)
                                ? "If something rightly stands in front, list the name as a target with an `expect`, or end its watch: "
                                        + desired.kubectl("annotate", Claim.PARALLAX + "ignore=true")
                                : "If something rightly stands in front, say so with the target's `expect`.")
                .confirmWith(unpublished.place().ask(symptom.resolver(), name.question()));
    }
}
