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
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Records stay as they are while their controller is down, so names fail only as objects change. */
public final class ControllerNotRunning implements Rule.OfController {
    @Override
    public String meaning() {
        return "The controller has no ready pod.";
    }

    @Override
    public boolean mayPass() {
        return true;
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
        Optional<ControllerEvidence> successor = publisher.cluster().controllers().stream()
                .filter(other -> replaces(other.controller(), controller))
                .findFirst();
        List<UnpublishedRecord> names = UnpublishedRecord.by(publisher, evidence).stream()
                .filter(one -> successor.filter(one.managers()::contains).isEmpty())
                .toList();

        boolean justStarted = WorkloadText.isStarting(pods) && evidence.isWithinGrace(pods.unreadySince());
        return UnpublishedRecord.blame(
                        publisher,
                        evidence,
                        "%s is not running (%s), so no record is created or updated."
                                .formatted(publisher.title(), WorkloadText.reason(pods)),
                        names)
                .harmlessIf(justStarted || successor.isPresent())
                .evidence(successor
                        .map(other -> "%s runs with the same provider and domains, and may have replaced it."
                                .formatted(other.title()))
                        .stream()
                        .toList())
                .evidence(WorkloadText.describe(controller.namespace(), publisher.workload(), pods))
                .evidence(controller.errors().stream()
                        .limit(2)
                        .map(line -> "Its log says: " + line)
                        .toList())
                .evidence(UnpublishedRecord.describe(names))
                .fix(WorkloadText.advice(publisher.cluster(), controller.namespace(), publisher.workload(), pods))
                .confirmWith(publisher.kubectl("rollout", "status", publisher.workload()));
    }

    /** After a migration, the old controller is often left scaled to zero. */
    private static boolean replaces(Controller other, Controller stopped) {
        return stopped.pods().desired() == 0
                && other.pods().ready() > 0
                && other.type() == stopped.type()
                && Stream.of("provider", "domain-filter", "zone-id-filter", "aws-zone-type", "google-zone-visibility")
                        .allMatch(flag -> other.values(flag).equals(stopped.values(flag)));
    }
}
