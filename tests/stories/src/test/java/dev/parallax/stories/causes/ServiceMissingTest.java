package dev.parallax.stories.causes;

import static dev.parallax.simulator.cloud.KubernetesObject.service;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServiceMissingTest extends ClusterStory {
    @BeforeEach
    void runAService() {
        lookFromTheCluster(false);
        kube.put(service("commerce/orders"), service("shop/api"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"orders", "orders.shop.svc.cluster.local", "orders.shop"})
    void theServiceIsInAnotherNamespace(String name) {
        watch("{name: " + name + ", from: cluster}");

        check().findsOnly("service-missing", name)
                .critical()
                .scope("pods")
                .says("There is no Service shop/orders", "orders.commerce.svc.cluster.local");
    }

    @Test
    void staysQuietForTheShortNameOfAServiceThatExists() {
        watch("api");

        check().isQuiet();
    }

    @Test
    void aDeniedApiIsABlindSpotAndNoMissingService() {
        kube.deny("services");
        watch("orders");

        check().cannotSee("kubernetes:pods/objects")
                .findsOnly("record-missing", "orders")
                .says("may not list services");
    }
}
