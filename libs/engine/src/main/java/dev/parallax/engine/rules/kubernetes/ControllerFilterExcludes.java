package dev.parallax.engine.rules.kubernetes;

import dev.parallax.core.fact.Claim;
import dev.parallax.core.fact.ClusterState;
import dev.parallax.engine.evidence.cluster.ControllerEvidence;
import dev.parallax.engine.evidence.cluster.FilterExclusion;
import dev.parallax.engine.evidence.name.NameEvidence;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Patches;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** external-dns passes over what its filters leave out, and logs that all records are up to date. */
public final class ControllerFilterExcludes implements Rule.OfSymptom {
    private record Excluded(ControllerEvidence controller, Claim claim, FilterExclusion why) {}

    @Override
    public String meaning() {
        return "The controller's domain, zone, namespace or annotation settings leave out a wanted name, or that name's zone.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.PUBLISHING, "The controller's settings skip the name");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.CONTROLLERS);
    }

    @Override
    public Verdict judge(Symptom symptom) {
        NameEvidence name = symptom.name();
        Optional<UnpublishedRecord> unpublished = UnpublishedRecord.of(symptom);
        if (unpublished.isEmpty()
                || name.desiredRecords().all().stream()
                        .flatMap(desired -> desired.cluster().controllers().stream())
                        .anyMatch(controller -> controller.manages(name))) {
            return Verdict.notThis();
        }
        // Of several controllers, the one that is meant is more likely the one whose domains cover the name.
        return name.desiredRecords().all().stream()
                .flatMap(desired -> desired.cluster().controllers().stream()
                        .filter(controller -> controller.reads(desired.claim()))
                        .flatMap(controller -> controller
                                .exclusion(desired.claim(), name)
                                .map(why -> new Excluded(controller, desired.claim(), why))
                                .stream()))
                .min(Comparator.comparing(excluded -> excluded.why.byDomain()))
                .map(excluded -> explain(unpublished.get(), excluded))
                .orElse(Verdict.notThis());
    }

    private static Verdict explain(UnpublishedRecord unpublished, Excluded excluded) {
        ControllerEvidence controller = excluded.controller;
        return Verdict.found(
                        controller.id(),
                        "%s skips a wanted name: its %s.".formatted(controller.title(), excluded.why.reason()))
                .in(controller.cluster().name())
                .through(ClusterState.Part.CONTROLLERS.of(controller.cluster().name()))
                .evidence("For %s, its %s.".formatted(excluded.claim.name(), excluded.why.reason()))
                .evidence(unpublished.describe())
                .fix(remedy(excluded))
                .fix(
                        "If Helm or GitOps deploys it, make the same change there. If the name is not its job, annotate the object with %signore=true."
                                .formatted(Claim.PARALLAX))
                .confirmWith(controller.kubectl("get", controller.workload(), "-o", "jsonpath={..args}"));
    }

    private static String remedy(Excluded excluded) {
        ControllerEvidence controller = excluded.controller;
        Claim claim = excluded.claim;
        if (excluded.why.addFlag() != null) {
            String patch = Patches.append(
                    "/spec/template/spec/containers/" + controller.controller().container() + "/args",
                    excluded.why.addFlag());
            return "Add " + excluded.why.addFlag() + ": "
                    + controller.kubectl("patch", controller.workload(), "--type=json", "-p", patch);
        }
        return excluded.why.annotate() != null
                ? "Change the object's annotations: "
                        + controller
                                .cluster()
                                .kubectl(
                                        claim.namespace(),
                                        "annotate",
                                        claim.kind().word().toLowerCase(Locale.ROOT),
                                        claim.object(),
                                        excluded.why.annotate(),
                                        "--overwrite")
                : "Widen or remove that setting: " + controller.kubectl("edit", controller.workload());
    }
}
