package dev.parallax.engine.rules.kubernetes;

import dev.parallax.core.fact.Controller;
import dev.parallax.core.fact.Pods;
import dev.parallax.engine.evidence.cluster.ControllerEvidence;
import dev.parallax.engine.evidence.name.Evidence;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import java.util.List;
import java.util.Set;

/** Records stay as they are while their controller is down, so names fail only as objects change. */
public final class ControllerNotRunning implements Rule.OfController {
    @Override
    public String meaning() {
        return "The controller has no ready pod.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.PUBLISHING, "The controller is not running");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.CONTROLLERS);
    }

    @Override
    public Verdict judge(ControllerEvidence publisher, Evidence evidence) {
        Controller controller = publisher.controller();
        Pods pods = controller.pods();
        // external-dns exits when it may not list its sources, and when the provider refuses it.
        boolean crashExplained = WorkloadText.isCrashing(pods)
                && (!controller.denied().isEmpty() || ControllerCloudError.explains(publisher, evidence));
        if (pods.ready() > 0 || crashExplained) {
            return Verdict.notThis();
        }
        List<UnpublishedRecord> names = UnpublishedRecord.by(publisher, evidence);

        boolean justStarted = WorkloadText.isStarting(pods) && evidence.isWithinGrace(pods.unreadySince());
        return UnpublishedRecord.blame(
                        publisher,
                        evidence,
                        "%s is not running (%s), so no record is created or updated."
                                .formatted(publisher.title(), WorkloadText.reason(pods)),
                        names)
                .harmlessIf(justStarted)
                .evidence(WorkloadText.describe(controller.namespace(), publisher.workload(), pods))
                .evidence(controller.errors().stream()
                        .limit(2)
                        .map(line -> "Its log says: " + line)
                        .toList())
                .evidence(UnpublishedRecord.describe(names))
                .fix(WorkloadText.advice(publisher.cluster(), controller.namespace(), publisher.workload(), pods))
                .confirmWith(publisher.kubectl("rollout", "status", publisher.workload()));
    }
}
