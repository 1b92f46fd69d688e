package dev.parallax.stories.causes;

import static dev.parallax.simulator.cloud.KubernetesObject.deployment;
import static dev.parallax.simulator.cloud.KubernetesObject.externalDns;
import static dev.parallax.simulator.cloud.KubernetesObject.ingress;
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
            --ignore-ingress-rules-spec           | skips the hosts in spec.rules
            --namespace=other                      | leaves out namespace web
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

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            args: ['--source=ingress'], env: [{name: 'EXTERNAL_DNS_DOMAIN_FILTER', value: 'example.org'}] | further line of the variable EXTERNAL_DNS_DOMAIN_FILTER
            command: ['external-dns', '--source=ingress', '--domain-filter=example.org']                  | Give it --domain-filter=example.com
            """)
    void argumentsAreNotPatchedWhereThatWouldFailOrReplaceAVariable(String container, String fix) {
        runRelease("v0.18.0", container);

        check().findsOnly("controller-filter-excludes", CONTROLLER)
                .confirmed()
                .says(fix)
                .doesNotSay(" patch ");
    }

    @Test
    void settingsFromASecretAreABlindSpotAndNotTheDefaults() {
        runRelease(
                "v0.18.0",
                "args: ['--source=ingress', '--provider=aws', '--domain-filter=shop.example.com'], envFrom: [{secretRef: {name: 'dns'}}]");

        check().findsOnly("record-missing", SHOP).likely().says("may take settings from Secret dns");
    }

    @Test
    void anotherCloudsZoneFilterSaysNothingOfThisZone() {
        runRelease("v0.18.0", "args: ['--source=ingress', '--provider=cloudflare', '--zone-id-filter=0a1b2c']");

        check().findsOnly("record-missing", SHOP);
    }

    @Test
    void aClusterIpServiceNeedsASwitch() {
        kube.delete("Ingress", "web/shop");
        kube.put(service("web/shop").annotation("external-dns.alpha.kubernetes.io/hostname", SHOP));
        runController();

        check().findsOnly("controller-filter-excludes", CONTROLLER).says("Add --publish-internal-services");
    }

    @Test
    void theOnlyTargetIsUnderAPrefixThatItDoesNotRead() {
        kube.put(ingress("web/shop", SHOP).annotation("external-dns.alpha.kubernetes.io/target", NEW));
        runController("--annotation-prefix=dns.example.com/");

        check().findsOnly("controller-filter-excludes", CONTROLLER)
                .says("annotate ingress shop dns.example.com/target=" + NEW);
    }

    @Test
    void noZoneOfItsAccountCoversTheName() {
        zone.cname("shop", NEW);
        world.domain("example.org");
        kube.put(ingress("web/blog", "blog.example.org", NEW));
        watch("blog.example.org");
        runController();

        check().findsOnly("controller-filter-excludes", CONTROLLER)
                .critical()
                .likely()
                .says("No zone of aws covers blog.example.org", "The most alike: example.com");
    }

    @Test
    void itWritesOnlyToThePrivateTwin() {
        aws(world.privateZone("example.com", PROD).cname("shop", NEW));
        runController("--aws-zone-type=private");

        check().findsOnly("private-zone-only", "example.com")
                .says("writes it only to the other zone", "--aws-zone-type=private");
    }

    @Test
    void aDryRunIsNoFilter() {
        runController("--dry-run");

        check().findsOnly("record-missing", SHOP).says("Under --dry-run");
    }

    @Test
    void orOnlyToThePublicOne() {
        zone.cname("shop", NEW);
        aws(world.privateZone("example.com", PROD));
        runController("--aws-zone-type=public");

        check().findsOnly("private-zone-shadows-public", "example.com")
                .says("writes it only to the other zone", "--aws-zone-type=public");
    }
}
