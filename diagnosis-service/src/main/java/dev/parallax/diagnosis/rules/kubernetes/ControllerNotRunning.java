package dev.parallax.diagnosis.rules.kubernetes;

import dev.parallax.core.fact.Controller;
import dev.parallax.core.fact.Pods;
import dev.parallax.diagnosis.evidence.ControllerEvidence;
import dev.parallax.diagnosis.rules.Rule;
import dev.parallax.diagnosis.rules.Verdict;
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
        boolean crashExplained = Workloads.isCrashing(pods)
                && (!controller.denied().isEmpty() || ControllerCloudError.explains(evidence));
        if (pods.ready() > 0 || crashExplained) {
            return Verdict.notThis();
        }
        List<Unpublished> names = Unpublished.by(evidence);

        boolean justStarted =
                Workloads.isStarting(pods) && evidence.cluster().evidence().isWithinGrace(pods.unreadySince());
        return Unpublished.blame(
                        evidence,
                        "%s is not running (%s), so no record is created or updated."
                                .formatted(evidence.title(), Workloads.reason(pods)),
                        names)
                .harmlessIf(justStarted)
                .evidence(Workloads.describe(controller.namespace(), evidence.workload(), pods))
                .evidence(controller.errors().stream()
                        .limit(2)
                        .map(line -> "Its log says: " + line)
                        .toList())
                .evidence(Unpublished.describe(names))
                .fix(Workloads.advice(controller.namespace(), evidence.workload(), pods))
                .confirmWith(evidence.kubectl("rollout", "status", evidence.workload()));
    }
}
