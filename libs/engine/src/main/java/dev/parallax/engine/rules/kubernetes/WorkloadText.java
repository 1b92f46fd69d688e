package dev.parallax.engine.rules.kubernetes;

import dev.parallax.core.fact.Pods;
import dev.parallax.engine.evidence.cluster.ClusterEvidence;
import java.util.Objects;
import java.util.stream.Stream;

/** What findings say and advise about a workload without a ready pod. */
final class WorkloadText {
    private WorkloadText() {}

    static String reason(Pods pods) {
        return pods.desired() == 0
                ? "it is scaled to zero"
                : Objects.requireNonNullElse(pods.reason(), "no reason is given");
    }

    static String describe(String namespace, String workload, Pods pods) {
        return "In %s, %s has %d of %d pods ready: %s."
                .formatted(namespace, workload, pods.ready(), pods.desired(), reason(pods));
    }

    static String advice(ClusterEvidence cluster, String namespace, String workload, Pods pods) {
        if (pods.desired() == 0 && workload.startsWith("deployment/")) {
            return "Scale it up: " + cluster.kubectl(namespace, "scale", workload, "--replicas=1");
        }
        return isCrashing(pods)
                ? "Read why it exits: " + cluster.kubectl(namespace, "logs", workload, "--previous")
                : "Read why its pods do not start: "
                        + cluster.kubectl(namespace, "get", "events", "--field-selector", "type=Warning");
    }

    static boolean isCrashing(Pods pods) {
        return Stream.of("CrashLoopBackOff", "Error", "OOMKilled").anyMatch(reason(pods)::startsWith);
    }

    /** Pods that are on their way up, as in any rollout. */
    static boolean isStarting(Pods pods) {
        return pods.desired() > 0
                && (pods.reason() == null
                        || Stream.of(
                                        "ContainerCreating",
                                        "PodInitializing",
                                        "Pending",
                                        "ContainersNotReady",
                                        "Terminating")
                                .anyMatch(pods.reason()::contains));
    }
}
