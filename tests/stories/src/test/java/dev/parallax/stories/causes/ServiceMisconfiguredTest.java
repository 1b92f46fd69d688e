package dev.parallax.stories.causes;

import static dev.parallax.simulator.cloud.KubernetesObject.service;

import dev.parallax.simulator.cloud.KubernetesObject;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ServiceMisconfiguredTest extends ClusterStory {
    private static final String MYSQL = "mysql.data.svc.cluster.local";
    private static final String SRV = "_sql._tcp." + MYSQL;

    @BeforeEach
    void lookFromAPod() {
        lookFromTheCluster(false);
    }

    private void watchAnExternalName(String target) {
        kube.put(KubernetesObject.of("Service", "data/mysql")
                .set("/spec", Map.of("type", "ExternalName", "externalName", target)));
        services.cname("mysql.data.svc", target + ".");
        watch(MYSQL);
    }

    private void watchAPort(String ports) {
        kube.put(service("data/mysql").json("/spec/ports", ports));
        watch("{name: " + SRV + ", type: SRV}");
    }

    @Test
    void anExternalNameIsAnAddress() {
        watchAnExternalName("10.0.1.5");

        check().findsOnly("service-misconfigured", MYSQL)
                .critical()
                .confirmed()
                .scope("pods")
                .says("ExternalName Service data/mysql holds the address 10.0.1.5");
    }

    @Test
    void anExternalNameReliesOnTheSearchList() {
        watchAnExternalName("api.shop.svc");

        check().findsOnly("service-misconfigured", MYSQL)
                .says("which is not a full name", "{\"externalName\":\"api.shop.svc.cluster.local\"}");
    }

    @Test
    void staysQuietWhenAnExternalNameIsAName() {
        zone.a("db", "198.51.100.10");
        watchAnExternalName("db.example.com");

        check().isQuiet();
    }

    @Test
    void aTargetThatIsGoneIsADanglingAlias() {
        watchAnExternalName("db.example.com");

        check().findsOnly("dangling-alias", "db.example.com");
    }

    @Test
    void aTargetThatIsAMissingServiceIsBlamedItself() {
        watchAnExternalName("db.shop.svc.cluster.local");

        check().findsOnly("service-missing", "db.shop.svc.cluster.local");
    }

    @Test
    void noPortHasTheNameThatIsAskedFor() {
        watchAPort("[{port: 3306}, {name: 'sql', port: 3307, protocol: 'UDP'}]");

        check().findsOnly("service-misconfigured", SRV)
                .says("has no TCP port named sql", "3306/TCP (no name) and 3307/UDP (sql)");
    }

    @Test
    void aPortWithThatNameLeavesReadinessAsTheCause() {
        watchAPort("[]");
        kube.put(service("data/mysql")
                .set("/spec/clusterIP", "None")
                .json("/spec/ports", "[{name: 'sql', port: 3306}]"));

        check().findsOnly("service-not-ready", SRV);
    }
}
