package dev.parallax.core.fact;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A controller that publishes the cluster's names.
 *
 * @param workloadKind deployment or daemonset
 * @param container its index in the pod
 * @param flags those that decide what it publishes, without the dashes, from its live arguments and its environment;
 *     a switch has the value "true"
 * @param denied what its sources need and an access review denies
 * @param strayBindings bindings that hold an account of its account's name in another namespace
 * @param errors recent error lines of its log that no success has followed
 */
public record Controller(
        Type type,
        String namespace,
        String name,
        String workloadKind,
        int container,
        String image,
        String serviceAccount,
        Map<String, List<String>> flags,
        Pods pods,
        List<Access> denied,
        List<Binding> strayBindings,
        List<String> errors) {
    public enum Type {
        EXTERNAL_DNS,
        DNS_CONTROLLER
    }

    /**
     * One right.
     *
     * @param group empty for the core group
     * @param namespace null for all
     */
    public record Access(
            String verb,
            String group,
            String resource,
            @Nullable String namespace) {}

    /**
     * A ClusterRoleBinding, or with a namespace a RoleBinding.
     *
     * @param subject the index of the account among its subjects
     * @param grantsDenied whether its role holds some of the denied rights
     */
    public record Binding(
            String name,
            @Nullable String namespace,
            String role,
            int subject,
            String subjectNamespace,
            boolean grantsDenied) {}

    public String id() {
        return namespace + "/" + name;
    }

    /** False if its value comes from a Secret or a ConfigMap, and so stands as $(VARIABLE). */
    public boolean knows(String flag) {
        return flags.getOrDefault(flag, List.of()).stream().noneMatch(value -> value.contains("$("));
    }

    /** None if one of them is not known, since half a filter would leave out too much. */
    public List<String> values(String flag) {
        return flags.getOrDefault(flag, List.of()).stream()
                .filter(value -> !value.isEmpty() && knows(flag))
                .toList();
    }

    /** The last one given wins. */
    public Optional<String> value(String flag) {
        return values(flag).stream().reduce((first, second) -> second);
    }
}
