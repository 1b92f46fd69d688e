package dev.parallax.stories.causes;

import static dev.parallax.simulator.cloud.KubernetesObject.endpoints;
import static dev.parallax.simulator.cloud.KubernetesObject.service;

import dev.parallax.simulator.cloud.KubernetesObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServiceMissingTest extends ClusterStory {
    private void runAService() {
        lookFromTheCluster(false);
        kube.put(service("commerce/orders"), service("shop/api"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"orders", "orders.shop.svc.cluster.local", "orders.shop", "orders.shop.svc"})
    void theServiceIsInAnotherNamespace(String name) {
        runAService();
        watch("{name: " + name + ", from: cluster}");

        check().findsOnly("service-missing", name)
                .critical()
                .scope("pods")
                .says("There is no Service shop/orders", "orders.commerce.svc.cluster.local");
    }

    @Test
    void staysQuietForTheShortNameOfAServiceThatExists() {
        runAService();
        watch("api");

        check().isQuiet();
    }

    @Test
    void aDeniedApiIsABlindSpotAndNoMissingService() {
        runAService();
        kube.deny("services");
        watch("orders");

        check().cannotSee("kubernetes:pods/objects")
                .findsOnly("record-missing", "orders")
                .says("may not list services");
    }

    private void runUnderAnotherDomain(String corefile) {
        lookFromTheCluster(false, "search shop.svc.prod.local svc.prod.local prod.local");
        kube.clusterDns(COREFILE.replace("cluster.local", "prod.local") + corefile, null, null)
                .put(service("shop/orders"));
        watch("orders.shop.svc.cluster.local");
    }

    @Test
    void theClustersDomainIsAnother() {
        runUnderAnotherDomain("");

        check().findsOnly("service-missing", "orders.shop.svc.cluster.local")
                .confirmed()
                .says("Use the name orders.shop.svc.prod.local");
    }

    @Test
    void aDomainThatIsForwardedBelongsToAnotherCluster() {
        runUnderAnotherDomain("cluster.local {\n forward . 192.0.2.53\n}\n");

        check().findsOnly("record-missing", "orders.shop.svc.cluster.local");
    }

    @Test
    void aPrivateNameIsNotTakenForAServiceOfItsFirstLabel() {
        runAService();
        world.privateZone("internal", PROD).a("db", "10.0.1.5");
        watch("{name: orders.internal, from: cluster}");

        check().findsOnly("record-missing", "orders.internal");
    }

    @Test
    void aPodsSubdomainNeedsAHeadlessService() {
        runAService();
        kube.put(KubernetesObject.of("Pod", "shop/web").json("/spec", "{hostname: 'one', subdomain: 'peers'}"));
        watch("one.peers.shop.svc.cluster.local");

        check().findsOnly("service-missing", "one.peers.shop.svc.cluster.local")
                .says(
                        "The subdomain peers is set on pod web",
                        "Create a headless Service (clusterIP: None) named peers in shop");
    }

    @ParameterizedTest
    @ValueSource(strings = {"web-0.peers.shop.svc.cluster.local", "web-0.peers.shop"})
    void aPodBehindTheServiceLacksItsSubdomain(String name) {
        runAService();
        kube.put(
                service("shop/peers").set("/spec/clusterIP", "None"),
                endpoints("shop/peers", 1, 0),
                KubernetesObject.of("Pod", "shop/web-0")
                        .label("app", "peers")
                        .json("/spec", "{hostname: 'web-0', subdomain: 'web'}"));
        watch("{name: " + name + ", from: cluster}");

        check().findsOnly("service-missing", name)
                .says(
                        "No pod behind Service shop/peers has the hostname web-0",
                        "Pod web-0 has hostname web-0 and subdomain web");
    }

    @Test
    void noAliasIsOfferedWhenSeveralServicesCouldBeMeant() {
        runAService();
        kube.put(service("staging/orders"));
        watch("orders");

        check().findsOnly("service-missing", "orders")
                .says("orders.commerce.svc.cluster.local and orders.staging.svc.cluster.local")
                .doesNotSay("externalname");
    }

    @Test
    void aNamespaceThatIsCalledLikeATopLevelDomainDoesNotClaimItsNames() {
        runAService();
        kube.put(service("com/site"));
        watch("{name: gone.example.com, from: cluster}");

        check().findsOnly("record-missing", "gone.example.com");
    }
}
