package dev.parallax.stories.causes;

import static dev.parallax.simulator.cloud.KubernetesObject.ingress;
import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.incident.Confidence;
import org.junit.jupiter.api.Test;

class RecordStaleTest extends ClusterStory {
    @Test
    void aCnameLeadsToTheOldLoadBalancer() {
        watchTheShop();
        zone.cname("shop", OLD);

        check().findsOnly("record-stale", SHOP)
                .critical()
                .confirmed()
                .at("public", "pods")
                .says(
                        "answers CNAME " + OLD,
                        "Ingress web/shop in pods wants " + SHOP + " to lead to " + NEW,
                        "No controller");
    }

    @Test
    void comesBeforeTheDanglingAliasThatItExplains() {
        watchTheShop();
        zone.cname("shop", "gone.lb.example.net");

        check().findsOnly("record-stale", SHOP).critical();
    }

    @Test
    void withoutAProviderAddressesAreCompared() {
        watchTheShop();
        zone.a("shop", "198.51.100.20");

        assertThat(check().findsOnly("record-stale", SHOP).finding().confidence())
                .isEqualTo(Confidence.LIKELY);
    }

    @Test
    void staysQuietWhenTheAddressIsTheLoadBalancers() {
        watchTheShop();
        zone.a("shop", "198.51.100.30");

        check().isQuiet();
    }

    @Test
    void staysQuietWhenItLeadsToAnyObjectsLoadBalancer() {
        watchTheShop();
        kube.put(ingress("blue/shop", SHOP, OLD));
        zone.cname("shop", OLD);

        check().isQuiet();
    }

    @Test
    void anExpectationDecidesAlone() {
        lookFromTheCluster(false);
        kube.put(ingress("web/shop", SHOP, NEW));
        zone.cname("shop", OLD);
        watch("{name: " + SHOP + ", expect: " + OLD + "}");

        check().isQuiet();
    }

    @Test
    void isExpectedWhileTheObjectIsNew() {
        watchTheShop();
        kube.put(ingress("web/shop", SHOP, NEW)
                .set(
                        "/metadata/creationTimestamp",
                        clock.instant().minusSeconds(60).toString()));
        zone.cname("shop", OLD);

        check().findsOnly("record-stale", SHOP).info();
    }
}
