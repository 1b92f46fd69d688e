package dev.parallax.stories.causes;

import static dev.parallax.simulator.cloud.KubernetesObject.deployment;
import static dev.parallax.simulator.cloud.KubernetesObject.externalDns;
import static dev.parallax.simulator.cloud.KubernetesObject.service;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ControllerFilterExcludesTest extends ClusterStory {
    @BeforeEach
    void listTheZone() {
        watchTheShop();
        aws(zone);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --domain-filter=example.org           | --domain-filter=example.com
            --domain-filter=shop.example.com      | Add --aws-zone-match-parent
            --exclude-domains=example.com         | --exclude-domains=example.com
            --regex-domain-filter=^api            | does not match the name
            --namespace=other                     | leaves out namespace web
            --ingress-class=nginx                 | leaves out Ingresses without a class
            --annotation-filter=dns=public        | annotate ingress shop dns=public
            --label-filter=tier in (edge,front)   | does not match the object
            --zone-id-filter=ZOTHER               | is ZOTHER, which leaves out hosted zone
            --aws-zone-type=private               | --aws-zone-type=private leaves out hosted zone
            """)
    void aSettingLeavesTheNameOut(String flag, String fact) {
        runController(flag);

        check().findsOnly("controller-filter-excludes", CONTROLLER)
                .critical()
                .scope("pods")
                .affects(SHOP)
                .says(fact);
    }

    @Test
    void aNewReleaseNoLongerReadsTheAlphaAnnotation() {
        kube.delete("Ingress", "web/shop");
        kube.put(service("web/shop", NEW).annotation("external-dns.alpha.kubernetes.io/hostname", SHOP))
                .run(
                        deployment(CONTROLLER, "registry.k8s.io/external-dns/external-dns:v0.22.0", "--source=service"),
                        null);

        check().findsOnly("controller-filter-excludes", CONTROLLER).says("external-dns.kubernetes.io/hostname=" + SHOP);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--domain-filter=example.com",
                "--domain-filter=$(FROM_A_SECRET)",
                "--label-filter=!private,tier notin (back)"
            })
    void aFilterThatIsNotSeenToExcludeItIsNotBlamed(String flag) {
        runController(flag);

        check().findsOnly("record-missing", SHOP);
    }

    @Test
    void norIsOneControllerWhenAnotherCoversTheName() {
        runController("--domain-filter=example.org");
        kube.run(externalDns("dns/second"), null);

        check().findsOnly("record-missing", SHOP);
    }
}
