package dev.parallax.stories.causes;

import static dev.parallax.simulator.cloud.KubernetesObject.deployment;
import static dev.parallax.simulator.cloud.KubernetesObject.externalDns;

import org.junit.jupiter.api.Test;

class ControllerNotRunningTest extends ClusterStory {
    @Test
    void aNameIsMissingWhileTheControllerCannotPullItsImage() {
        watchTheShop();
        kube.run(externalDns(CONTROLLER), "ImagePullBackOff");

        check().findsOnly("controller-not-running", CONTROLLER)
                .critical()
                .scope("pods")
                .affects(SHOP)
                .says("is not running (ImagePullBackOff)", "Ingress web/shop");
    }

    @Test
    void scaledToZeroIsAWarningWhileRecordsAreRight() {
        watchTheShop();
        zone.cname("shop", NEW);
        kube.put(externalDns(CONTROLLER).set("/spec/replicas", 0));

        check().findsOnly("controller-not-running", CONTROLLER)
                .warning()
                .says("scale deployment/external-dns --replicas=1");
    }

    @Test
    void aPlaceholderGivesWayToDnsControllersOwnFault() {
        lookFromTheCluster(false);
        zone.a("api.dev", "203.0.113.123");
        kube.run(
                deployment(
                        "kube-system/dns-controller",
                        "registry.k8s.io/kops/dns-controller:1.30.0",
                        "--zone=example.com"),
                "CrashLoopBackOff");
        watch("api.dev.example.com");

        check().findsOnly("controller-not-running", "kube-system/dns-controller")
                .critical()
                .affects("api.dev.example.com");
    }

    @Test
    void staysQuietWhileItRuns() {
        watchTheShop();
        zone.cname("shop", NEW);
        runController();

        check().isQuiet();
    }

    @Test
    void aControllerThatWasReplacedIsOnlyNoted() {
        watchTheShop();
        runController();
        kube.put(externalDns("default/old-dns").set("/spec/replicas", 0)).forbid("default/old-dns", "services");

        CheckOutcome checked = check();
        checked.findsOnly("record-missing", SHOP);
        checked.finds("controller-not-running", "default/old-dns").info().says("may have replaced it");
    }
}
