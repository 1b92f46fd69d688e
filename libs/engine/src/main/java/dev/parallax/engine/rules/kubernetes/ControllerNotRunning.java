package dev.parallax.engine.rules.kubernetes;

import dev.parallax.core.fact.Controller;
import dev.parallax.core.fact.Pods;
import dev.parallax.engine.evidence.ControllerEvidence;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import java.util.List;

/** Records stay as they are while their controller is down, so names fail only as objects change. */
public final class ControllerNotRunning implements Rule.OfController {
    @Override
    public String meaning() {
        return "The controller has no ready pod.";
    }

    @Override
    public Verdict judge(ControllerEvidence evidence) {
        Controller controller = evidence.controller();
        Pods pods = controller.pods();
        // external-dns exits when it may not list its sources, and when the provider refuses it.
        boolean crashExplained = WorkloadText.isCrashing(pods)
                && (!controller.denied().isEmpty() || ControllerCloudError.explains(evidence));
        if (pods.ready() > 0 || crashExplained) {
            return Verdict.notThis();
        }
        List<UnpublishedRecord> names = UnpublishedRecord.by(evidence);

        boolean justStarted =
                WorkloadText.isStarting(pods) && evidence.cluster().evidence().isWithinGrace(pods.unreadySince());
        return UnpublishedRecord.blame(
                        evidence,
                        "%s is not running (%s), so no record is created or updated."
                                .formatted(evidence.title(), WorkloadText.reason(pods)),
                        names)
                .harmlessIf(justStarted)
                .evidence(WorkloadText.describe(controller.namespace(), evidence.workload(), pods))
                .evidence(controller.errors().stream()
                        .limit(2)
                        .map(line -> "Its log says: " + line)
                        .toList())
                .evidence(UnpublishedRecord.describe(names))
                .fix(WorkloadText.advice(controller.namespace(), evidence.workload(), pods))
                .confirmWith(evidence.kubectl("rollout", "status", evidence.workload()));
    }
}
