package dev.parallax.stories.causes;

import static dev.parallax.simulator.cloud.KubernetesObject.deployment;
import static dev.parallax.simulator.cloud.KubernetesObject.ingress;

import org.junit.jupiter.api.Test;

/** What record-missing says of a name that a cluster's object wants. */
class WantedRecordsTest extends ClusterStory {
    @Test
    void noControllerIsInstalled() {
        watchTheShop();
        aws(zone);

        check().findsOnly("record-missing", SHOP)
                .says(
                        "No controller is installed in pods",
                        "make shop.example.com a CNAME to " + NEW,
                        "\"Value\":\"" + NEW);
    }

    @Test
    void noControllerReadsThatKind() {
        watchTheShop();
        kube.run(deployment(CONTROLLER, "registry.k8s.io/external-dns/external-dns:v0.22.0", "--source=service"), null);

        check().findsOnly("record-missing", SHOP)
                .says("No controller in pods reads Ingress web/shop", "Add --source=ingress to the arguments of");
    }

    @Test
    void aControllersRecordIsNotWrittenByHand() {
        watchTheShop();
        aws(zone);
        runController();

        check().findsOnly("record-missing", SHOP)
                .says("logs deployment/external-dns")
                .doesNotSay("change-resource-record-sets", "No controller");
    }

    @Test
    void controllersThatCannotBeListedAreNotCalledAbsent() {
        watchTheShop();
        kube.deny("deployments");

        check().findsOnly("record-missing", SHOP)
                .says("If no controller is meant to publish it")
                .doesNotSay("No controller is installed");
    }

    @Test
    void theApexGetsAnAliasAndNoCname() {
        lookFromTheCluster(false);
        kube.put(ingress("web/shop", "example.com", NEW));
        watch("example.com");
        aws(zone);

        check().findsOnly("record-missing", "example.com")
                .says("make example.com an alias of " + NEW)
                .doesNotSay("a CNAME to", "198.51.100.30");
    }
}
