package dev.parallax.engine.rules.kubernetes;

import dev.parallax.core.fact.Claim;
import dev.parallax.core.fact.ClusterState;
import dev.parallax.core.incident.BlindSpot;
import dev.parallax.engine.evidence.cluster.ControllerEvidence;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.rules.Explanation;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import java.util.Optional;
import java.util.Set;

/** external-dns passes over what its filters leave out, and logs that all records are up to date. */
public final class ControllerFilterExcludes implements Rule.OfSymptom {

    @Override
    public String meaning() {
        return "The controller's domain, zone, namespace or annotation settings leave out a wanted name or that name's zone, or none of its zones covers the name.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.PUBLISHING, "The controller's settings skip the name");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.CONTROLLERS, Prerequisite.CONTROLLER_SETTINGS);
    }

    @Override
    public Verdict judge(Symptom symptom) {

        return UnpublishedRecord.of(symptom)
                .flatMap(unpublished -> unpublished.managers().isEmpty()
                        ? SkippedName.of(unpublished.desired(), unpublished.wanted())
                                .<Verdict>map(skipped -> explain(unpublished, skipped))
                        : UncoveredName.of(unpublished).<Verdict>map(UncoveredName::explain))
                .orElse(Verdict.notThis());
    }

    private static Explanation explain(UnpublishedRecord unpublished, SkippedName skipped) {
        ControllerEvidence controller = skipped.controller();
        Optional<BlindSpot> unread = controller.unreadSettings();
        return Verdict.found(
                        controller.id(),
                        "%s skips a wanted name: its %s."
                                .formatted(controller.title(), skipped.why().reason()))
                .in(controller.cluster().name())
                // Whoever made the record may be the one to keep it, and a setting that is not read may undo this one.
                .likelyIf(unpublished.exists() || unread.isPresent())
                .through(ClusterState.Part.CONTROLLERS.of(controller.cluster().name()))
                .evidence("For %s, its %s."
                        .formatted(unpublished.name().name(), skipped.why().reason()))
                .evidence(unpublished.describe())
                .evidence(unread.map(spot -> "Blind spot (%s): %s.".formatted(spot.source(), spot.reason())).stream()
                        .toList())
                .fix(skipped.remedy())
                .fix(
                        "If Helm or GitOps deploys it, make the same change there. If the name is not its job, annotate the object with %signore=true."
                                .formatted(Claim.PARALLAX))
                .confirmWith(controller.kubectl("describe", controller.workload()));
    }
}
