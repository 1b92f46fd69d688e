package dev.parallax.stories.causes;

import static dev.parallax.simulator.cloud.KubernetesObject.externalDns;
import static dev.parallax.simulator.cloud.KubernetesObject.ingress;

import dev.parallax.simulator.cloud.KubernetesObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ObjectNotReadyTest extends ClusterStory {
    private static final String ADDRESS = "[{value: '198.51.100.30'}]";

    @Test
    void anIngressHasNoAddress() {
        watchTheShop();
        kube.put(ingress("web/shop", SHOP).set("/spec/ingressClassName", "alb"));
        runController();

        check().findsOnly("object-not-ready", "web/shop")
                .critical()
                .confirmed()
                .scope("pods")
                .affects(SHOP)
                .says("has no address in its status", "serves class alb");
    }

    @Test
    void isExpectedWhileTheObjectIsNew() {
        watchTheShop();
        kube.put(ingress("web/shop", SHOP)
                .set("/metadata/creationTimestamp", clock.instant().toString()));
        runController();

        check().findsOnly("object-not-ready", "web/shop").info();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            False | *.example.com | true  | not accepted by Gateway edge/main (NotAllowedByListeners)
            True  | *.example.org | true  | no listener of Gateway edge/main matches
            True  | *.example.com | false | Gateway edge/main, which has no address
            """)
    void aRouteIsNotServedByItsGateway(String accepted, String listener, boolean addressed, String reason) {
        lookFromTheCluster(true);
        route("['shop.example.com']", accepted, listener, addressed ? ADDRESS : "[]");

        check().findsOnly("object-not-ready", "web/shop").critical().says(reason, "-n edge describe gateway main");
    }

    @Test
    void aSpareHostOfAServedRouteIsOnlyNoted() {
        lookFromTheCluster(true);
        zone.a("shop", "198.51.100.30");
        route("['shop.example.com', 'shop.eu.example.com']", "True", SHOP, ADDRESS);

        check().alarmsOf().finds("object-not-ready", "web/shop").info().affects("shop.eu.example.com");
    }

    @Test
    void staysQuietWhileAHandMadeRecordWorks() {
        watchTheShop();
        kube.put(ingress("web/shop", SHOP));
        zone.a("shop", "198.51.100.30");
        runController();

        check().isQuiet();
    }

    @Test
    void anAddressWouldNotHelpWithoutAController() {
        watchTheShop();
        kube.put(ingress("web/shop", SHOP));

        check().findsOnly("record-missing", SHOP).says("has no address in its status");
    }

    @Test
    void isNotTheCauseWhileAnotherObjectIsReady() {
        watchTheShop();
        kube.put(ingress("web/canary", SHOP));
        runController();

        check().findsOnly("record-missing", SHOP);
    }

    @Test
    void aControllerThatIsDownIsAFaultOfItsOwn() {
        watchTheShop();
        kube.put(ingress("web/shop", SHOP)).run(externalDns(CONTROLLER), "ImagePullBackOff");

        CheckOutcome checked = check();
        checked.finds("object-not-ready", "web/shop").critical();
        checked.finds("controller-not-running", CONTROLLER).warning();
    }

    private void route(String hosts, String accepted, String listener, String addresses) {
        String parent = "{namespace: 'edge', name: 'main'}";
        kube.put(
                KubernetesObject.of("Gateway", "edge/main")
                        .json("/spec/listeners", "[{name: 'web', hostname: '%s'}]".formatted(listener))
                        .json("/status/addresses", addresses),
                KubernetesObject.of("HTTPRoute", "web/shop")
                        .json("/spec", "{hostnames: %s, parentRefs: [%s]}".formatted(hosts, parent))
                        .json(
                                "/status/parents",
                                "[{parentRef: %s, conditions: [{type: 'Accepted', status: '%s', reason: 'NotAllowedByListeners'}]}]"
                                        .formatted(parent, accepted)));
        runController("--source=gateway-httproute");
    }
}
