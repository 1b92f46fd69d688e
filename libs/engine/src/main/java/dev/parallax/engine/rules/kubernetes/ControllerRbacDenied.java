package dev.parallax.engine.rules.kubernetes;

import static java.util.stream.Collectors.joining;

import dev.parallax.core.fact.ClusterState;
import dev.parallax.core.fact.Controller;
import dev.parallax.engine.evidence.cluster.ClusterEvidence;
import dev.parallax.engine.evidence.cluster.ControllerEvidence;
import dev.parallax.engine.evidence.name.Evidence;
import dev.parallax.engine.rules.Explanation;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Patches;
import dev.parallax.engine.text.Words;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** A controller that may not list one of its sources publishes nothing at all. */
public final class ControllerRbacDenied implements Rule.OfController {
    @Override
    public String meaning() {
        return "An access review denies the controller's service account something that its sources need.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.PUBLISHING, "The controller may not read its sources");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.CONTROLLERS, Prerequisite.RIGHTS);
    }

    @Override
    public Verdict judge(ControllerEvidence publisher, Evidence evidence) {
        Controller controller = publisher.controller();
        // Rights are not what stops a controller that is scaled to zero.
        if (controller.denied().isEmpty() || controller.pods().desired() == 0) {
            return Verdict.notThis();
        }
        String account = "system:serviceaccount:" + controller.namespace() + ":" + controller.serviceAccount();
        List<String> resources = controller.denied().stream()
                .map(ControllerRbacDenied::resource)
                .distinct()
                .toList();
        List<UnpublishedRecord> names = UnpublishedRecord.by(publisher, evidence);
        Optional<Controller.Binding> stray = controller.strayBindings().stream()
                .filter(Controller.Binding::grantsDenied)
                .findFirst();
        Explanation found = UnpublishedRecord.blame(
                        publisher,
                        evidence,
                        "%s may not read %s, so it publishes nothing%s."
                                .formatted(
                                        publisher.title(),
                                        Words.some(resources),
                                        stray.map(binding -> ": " + title(binding)
                                                        + " names its account in the wrong namespace")
                                                .orElse("")),
                        names)
                .through(ClusterState.Part.ACCESS.of(publisher.cluster().name()))
                .evidence("Access reviews deny %s: %s."
                        .formatted(
                                account,
                                controller.denied().stream()
                                        .map(access -> access.verb() + " " + resource(access))
                                        .collect(joining(", "))))
                .evidence(controller.strayBindings().stream()
                        .map(binding -> "%s gives role %s to %s in namespace %s, and the controller runs in %s."
                                .formatted(
                                        title(binding),
                                        binding.role(),
                                        controller.serviceAccount(),
                                        binding.subjectNamespace(),
                                        controller.namespace()))
                        .toList())
                .evidence(UnpublishedRecord.describe(names));
        if (mayBeNamespaced(controller) && stray.isEmpty()) {
            found.likelyIf(true)
                    .harmlessIf(controller.pods().ready() > 0)
                    .evidence("The reviews asked about all namespaces, and %s may limit it to one."
                            .formatted(Words.all(controller.unreadSources())));
        }
        stray.ifPresentOrElse(
                binding -> found.fix(
                        "Add the right account to the binding: " + rebind(publisher.cluster(), controller, binding)),
                () -> found.fix(grant(publisher.cluster(), controller, resources)));
        Controller.Access first = controller.denied().get(0);
        return found.fix("Then restart it: " + publisher.kubectl("rollout", "restart", publisher.workload()))
                .confirmWith(publisher
                        .cluster()
                        .kubectl(
                                null,
                                "auth",
                                "can-i",
                                first.verb(),
                                resource(first),
                                first.namespace() == null ? "--all-namespaces" : "--namespace=" + first.namespace(),
                                "--as=" + account));
    }

    /** Whether a --namespace that is not read could make the denied rights needless, and its log does not settle that. */
    private static boolean mayBeNamespaced(Controller controller) {
        return !controller.unreadSources().isEmpty()
                && !controller.knows("namespace")
                && controller.errors().stream().noneMatch(line -> line.contains("forbidden"));
    }

    private static String resource(Controller.Access access) {
        return access.group().isEmpty()
                ? access.resource()
                : access.resource().replaceFirst("(/.*)?$", "." + Matcher.quoteReplacement(access.group()) + "$1");
    }

    private static String title(Controller.Binding binding) {
        return binding.namespace() == null
                ? "ClusterRoleBinding " + binding.name()
                : "RoleBinding " + binding.namespace() + "/" + binding.name();
    }

    /** Added and not replaced, since the other namespace's account may be in use. */
    private static String rebind(ClusterEvidence cluster, Controller controller, Controller.Binding binding) {
        String patch = Patches.append(
                "/subjects",
                Map.of(
                        "kind",
                        "ServiceAccount",
                        "name",
                        controller.serviceAccount(),
                        "namespace",
                        controller.namespace()));
        return binding.namespace() == null
                ? cluster.kubectl(null, "patch", "clusterrolebinding", binding.name(), "--type=json", "-p", patch)
                : cluster.kubectl(
                        binding.namespace(), "patch", "rolebinding", binding.name(), "--type=json", "-p", patch);
    }

    private static String grant(ClusterEvidence cluster, Controller controller, List<String> resources) {
        String role = controller.namespace() + "-" + controller.name() + "-sources";
        String verbs = Stream.concat(
                        Stream.of("get", "list", "watch"),
                        controller.denied().stream().map(Controller.Access::verb))
                .distinct()
                .collect(joining(","));
        // A controller that is kept to one namespace gets no rights in the others.
        String first = controller.denied().get(0).namespace();
        String namespace = controller.denied().stream().allMatch(access -> Objects.equals(access.namespace(), first))
                ? first
                : null;
        String kind = namespace == null ? "clusterrole" : "role";
        return "Grant what is missing: %s and %s"
                .formatted(
                        cluster.kubectl(
                                namespace,
                                "create",
                                kind,
                                role,
                                "--verb=" + verbs,
                                "--resource=" + String.join(",", resources)),
                        cluster.kubectl(
                                namespace,
                                "create",
                                kind + "binding",
                                role,
                                "--" + kind + "=" + role,
                                "--serviceaccount=" + controller.namespace() + ":" + controller.serviceAccount()));
    }
}
