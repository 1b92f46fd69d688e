package dev.parallax.stories.causes;

import static dev.parallax.simulator.cloud.KubernetesObject.endpoints;
import static dev.parallax.simulator.cloud.KubernetesObject.service;

import java.util.Map;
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

    @Test
    void onePodIsNotReadyWhileItsPeerIs() {
        kube.put(
                endpoints("data/nats", 0, 0)
                        .json(
                                "/endpoints",
                                "[{addresses: ['10.244.1.1'], hostname: 'nats-0'}, {addresses: ['10.244.1.2'], hostname: 'nats-1', conditions: {ready: false}}]"));
        services.a("nats.data.svc", "10.244.1.1");
        watch("nats-1." + NATS);

        check().findsOnly("service-not-ready", "nats-1." + NATS)
                .says("Endpoint nats-1 of Service data/nats is not ready", "2 endpoints, 1 ready");
    }

    @Test
    void withoutASelectorNoPodsAreBlamed() {
        kube.put(service("data/nats").set("/spec/clusterIP", "None").set("/spec/selector", Map.of()));

        check().findsOnly("service-not-ready", NATS).says("It has no selector").doesNotSay("describe pods");
    }
}
