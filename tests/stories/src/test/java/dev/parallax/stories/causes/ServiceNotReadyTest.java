package dev.parallax.stories.causes;

import static dev.parallax.simulator.cloud.KubernetesObject.endpoints;
import static dev.parallax.simulator.cloud.KubernetesObject.service;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ServiceNotReadyTest extends ClusterStory {
    private static final String NATS = "nats.data.svc.cluster.local";

    @BeforeEach
    void watchAHeadlessService() {
        lookFromTheCluster(false);
        kube.put(service("data/nats").set("/spec/clusterIP", "None"));
        watch(NATS);
    }

    @Test
    void itsPodsWaitForEachOther() {
        kube.put(endpoints("data/nats", 0, 3));

        check().findsOnly("service-not-ready", NATS)
                .critical()
                .scope("pods")
                .says("3 endpoints, none ready, and publishNotReadyAddresses is");
    }

    @Test
    void itsSelectorMatchesNothing() {
        check().findsOnly("service-not-ready", NATS)
                .says("no running pod matches app=nats")
                .doesNotSay("publishNotReadyAddresses");
    }

    @Test
    void staysQuietWithOneReadyPod() {
        kube.put(endpoints("data/nats", 1, 2));
        services.a("nats.data.svc", "10.244.1.1");

        check().isQuiet();
    }
}
