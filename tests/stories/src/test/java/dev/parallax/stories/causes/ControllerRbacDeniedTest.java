package dev.parallax.stories.causes;

import static dev.parallax.simulator.cloud.KubernetesObject.binding;
import static dev.parallax.simulator.cloud.KubernetesObject.externalDns;

import dev.parallax.simulator.cloud.KubernetesObject;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ControllerRbacDeniedTest extends ClusterStory {
    @BeforeEach
    void runExternalDns() {
        watchTheShop();
        runController();
    }

    @Test
    void namesTheBindingThatHoldsTheAccountInAnotherNamespace() {
        kube.forbid(CONTROLLER, "services", "ingresses");
        kube.put(
                KubernetesObject.of("ClusterRole", "external-dns")
                        .json("/rules", "[{apiGroups: ['*'], resources: ['*'], verbs: ['*']}]"),
                binding("external-dns-viewer", "external-dns", "default/external-dns"));

        check().findsOnly("controller-rbac-denied", CONTROLLER)
                .critical()
                .confirmed()
                .scope("pods")
                .affects(SHOP)
                .says(
                        "ClusterRoleBinding external-dns-viewer",
                        "namespace default",
                        "list services",
                        "kubectl --context stand-in patch clusterrolebinding external-dns-viewer",
                        "\"namespace\":\"kube-system\"");
    }

    @Test
    void explainsAnOldRecordAndACrashLoopToo() {
        zone.cname("shop", OLD);
        kube.run(externalDns(CONTROLLER), "CrashLoopBackOff").forbid(CONTROLLER, "ingresses");

        check().findsOnly("controller-rbac-denied", CONTROLLER)
                .critical()
                .affects(SHOP)
                .says("--resource=ingresses.networking.k8s.io");
    }

    @Test
    void isAWarningWhileNoNameIsAffected() {
        zone.cname("shop", NEW);
        kube.forbid(CONTROLLER, "services");

        check().findsOnly("controller-rbac-denied", CONTROLLER)
                .warning()
                .affects()
                .at("pods");
    }

    @Test
    void staysQuietWhenOnlyAnUnusedSourceIsDenied() {
        zone.cname("shop", NEW);
        kube.forbid(CONTROLLER, "httproutes");

        check().isQuiet();
    }

    @Test
    void withoutAccessReviewsTheCauseIsCoarserAndTheMissingRightIsNamed() {
        kube.forbid(CONTROLLER, "ingresses");
        kube.deny("subjectaccessreviews");

        check().cannotSee("kubernetes:pods/access")
                .findsOnly("record-missing", SHOP)
                .says("the probe may not create subjectaccessreviews");
    }

    @Test
    void aNamespacedControllerIsGivenNoRightsInOtherNamespaces() {
        runController("--namespace=web");
        kube.forbid(CONTROLLER, "ingresses");

        check().findsOnly("controller-rbac-denied", CONTROLLER)
                .says("-n web create rolebinding")
                .doesNotSay("clusterrole");
    }

    @Test
    void aSecretMayKeepItToANamespaceInWhichItHasItsRights() {
        zone.cname("shop", NEW);
        runRelease("v0.18.0", "args: ['--source=ingress'], envFrom: [{secretRef: {name: 'dns'}}]");
        kube.forbid(CONTROLLER, "ingresses");

        check().alarmsOf().finds("controller-rbac-denied", CONTROLLER).info().likely();
    }

    @Test
    void staysQuietWhenItActsThroughAKubeconfig() {
        zone.cname("shop", NEW);
        runController("--kubeconfig=/etc/other/config");
        kube.forbid(CONTROLLER, "ingresses");

        check().isQuiet();
    }
}
