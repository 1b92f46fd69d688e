package dev.parallax.stories.causes;

import static dev.parallax.simulator.cloud.KubernetesObject.externalDns;
import static dev.parallax.simulator.cloud.KubernetesObject.ingress;
import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.incident.Incident;
import dev.parallax.core.watch.Target;
import dev.parallax.simulator.cloud.AwsStandIn;
import dev.parallax.simulator.cloud.KubernetesStandIn;
import dev.parallax.simulator.cloud.Route53StandIn;
import dev.parallax.simulator.dns.Zone;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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
    void anotherAddressIsOnlyNotedUnlessAControllerWroteIt() {
        watchTheShop();
        zone.a("shop", "198.51.100.20");
        check().alarmsOf().finds("record-stale", SHOP).info().likely();

        ownedBy("a-shop", "default");
        runController("--policy=create-only");
        check().findsOnly("record-stale", SHOP).critical().likely().says("updates nothing under --policy=create-only");
    }

    @Test
    void aCdnInFrontIsOnlyNoted() {
        watchTheShop();
        world.domain("example.org").cname("d111", OLD);
        aws(zone.cname("shop", "d111.example.org"));
        runController();

        check().alarmsOf()
                .finds("record-stale", SHOP)
                .info()
                .says("behind a CDN")
                .doesNotSay("delete", "change-resource-record-sets");
    }

    @Test
    void soIsANatWhileTheControllerIsDown() {
        watchTheShop();
        kube.put(ingress("web/shop", SHOP, "192.168.1.40")).run(externalDns(CONTROLLER), "CrashLoopBackOff");
        zone.a("shop", "198.51.100.20");

        check().findsOnly("controller-not-running", CONTROLLER).warning().affects();
    }

    @ParameterizedTest
    @ValueSource(strings = {"10.0.3.4", "internal-web-2.us-east-1.elb.amazonaws.com"})
    void soIsAPublicLoadBalancerInFrontOfAnInternalOne(String inner) {
        watchTheShop();
        world.domain("amazonaws.com")
                .a("front-1.us-east-1.elb", "198.51.100.40")
                .a("internal-web-2.us-east-1.elb", "10.0.3.4");
        kube.put(ingress("web/shop", SHOP, inner));
        zone.cname("shop", "front-1.us-east-1.elb.amazonaws.com");

        check().alarmsOf().finds("record-stale", SHOP).info();
    }

    @Test
    void anotherObjectsAddressIsAnotherLoadBalancer() {
        watchTheShop();
        kube.put(
                ingress("web/shop", SHOP, "198.51.100.30", "2001:db8::30"),
                ingress("web/blog", "blog.example.com", "198.51.100.20"));
        aws(zone.a("shop", "198.51.100.20"));

        check().findsOnly("record-stale", SHOP)
                .critical()
                .says("the load balancer of Ingress web/blog")
                .fixLists(List.of("[{\"Value\":\"198.51.100.30\"}]"));
    }

    @Test
    void anAddressThatTheObjectHadBeforeIsOutdated() {
        watchTheShop();
        configure("diagnosis: {provisioning-grace: 0s}");
        kube.put(ingress("web/shop", SHOP, "198.51.100.20"));
        zone.a("shop", "198.51.100.20");
        startHealthy();

        kube.put(ingress("web/shop", SHOP, "198.51.100.30"));

        Incident incident = monitor.nextAlert();
        assertThat(incident.cause()).isEqualTo("record-stale");
        assertThat(incident.evidence()).contains("It leads to 198.51.100.20, where an object wanted it before.");
    }

    @Test
    void soIsARecordThatWasSeenToLeadToTheLoadBalancer() {
        watchTheShop();
        kube.put(ingress("web/shop", SHOP, "198.51.100.30"));
        zone.a("shop", "198.51.100.30");
        startHealthy();

        zone.remove("shop").a("shop", "198.51.100.99");

        Incident incident = monitor.nextAlert();
        assertThat(incident.cause()).isEqualTo("record-stale");
        assertThat(incident.evidence()).anyMatch(line -> line.startsWith("Before its last change"));
    }

    @Test
    void anAliasIsNotReplacedByAddressesOrACname() {
        watchTheShop();
        aws(zone.alias("shop", OLD));

        check().findsOnly("record-stale", SHOP)
                .critical()
                .says("Point " + SHOP + " at " + NEW + ".")
                .doesNotSay("change-resource-record-sets");
    }

    @Test
    void anAliasOfAKnownLoadBalancerGetsItsCommand() {
        String wanted = "web-2.us-east-1.elb.amazonaws.com";
        world.domain("amazonaws.com")
                .a("web-1.us-east-1.elb", "198.51.100.40")
                .a("web-2.us-east-1.elb", "198.51.100.41");
        watchTheShop();
        kube.put(ingress("web/shop", SHOP, wanted));
        try (Route53StandIn route53 =
                        Route53StandIn.start().list(zone.alias("shop", "web-1.us-east-1.elb.amazonaws.com"));
                AwsStandIn account = new AwsStandIn(route53.endpoint())) {
            account.loadBalancer(
                    wanted, "application", "active", clock.instant().minus(Duration.ofDays(1)));
            configure("providers: [{type: aws, endpoint: '" + account.endpoint() + "'}]");

            check().findsOnly("record-stale", SHOP)
                    .critical()
                    .confirmed()
                    .fixLists(List.of("\"HostedZoneId\":\"ZBALANCEREXAMPLE\",\"DNSName\":\"" + wanted))
                    .doesNotSay("ignore=true");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            v0.18.0 | '--provider=cloudflare', '--cloudflare-proxied'
            v0.17.0 | '--default-targets=198.51.100.20'
            v0.18.0 | '--default-targets=198.51.100.20', '--force-default-targets'
            latest  | '--default-targets=198.51.100.20'
            """)
    void staysQuietWhereTheControllerIsToldToWriteSomethingElse(String release, String flags) {
        watchTheShop();
        zone.a("shop", "198.51.100.20");
        ownedBy("a-shop", "default");
        runRelease(release, "args: ['--source=ingress', " + flags + "]");

        check().isQuiet();
    }

    @Test
    void fromRelease18TheObjectsTargetsWinOverTheDefaults() {
        watchTheShop();
        zone.cname("shop", OLD);
        ownedBy("cname-shop", "default");
        runController("--default-targets=" + OLD);

        check().findsOnly("record-stale", SHOP).critical();
    }

    @Test
    void staysQuietWhenTheControllerDoesNotReadTheTargetAnnotation() {
        watchTheShop();
        kube.put(ingress("web/shop", SHOP, NEW).annotation("external-dns.alpha.kubernetes.io/target", OLD));
        zone.cname("shop", NEW);
        runRelease("v0.22.0", "args: ['--source=ingress']");

        check().isQuiet();
    }

    @Test
    void aSecretMayHoldTheSwitchThatProxies() {
        watchTheShop();
        zone.a("shop", "198.51.100.20");
        ownedBy("a-shop", "default");
        runRelease(
                "v0.18.0",
                "args: ['--source=ingress', '--provider=cloudflare'], envFrom: [{secretRef: {name: 'dns'}}]");

        check().alarmsOf().finds("record-stale", SHOP).info();
    }

    @Test
    void aTargetThatExpectsACdnIsNotSentToTheLoadBalancer() {
        lookFromTheCluster(false);
        kube.put(ingress("web/shop", SHOP, NEW));
        zone.a("shop", "198.51.100.99");
        watch("{name: " + SHOP + ", expect: 203.0.113.0/28}");

        check().findsOnly("unexpected-answer", SHOP).critical();
    }

    @Test
    void inAPrivateZoneOnlyTheClustersOnItsNetworksCount() throws IOException {
        String wiki = "wiki.corp.example.com";
        try (KubernetesStandIn staging = KubernetesStandIn.start().clusterDns(COREFILE, null, null)) {
            Zone crossed = world.privateZone("corp.example.com", STAGING).a("wiki", "10.0.9.9");
            aws(zone, crossed, world.privateZone("corp.example.com", PROD).a("wiki", "10.0.9.9"));
            lookFromTheCluster(true);
            vantage(
                    "name: staging, kind: cluster, network: %s, resolv-conf: '%s', kubernetes: {kubeconfig: '%s', discover: true}"
                            .formatted(
                                    STAGING,
                                    write("staging.conf", "options ndots:1\n"),
                                    staging.kubeconfig(Files.createDirectory(directory.resolve("staging")))),
                    world.resolver(STAGING));
            kube.put(ingress("web/wiki", wiki, "10.0.9.9"));
            staging.put(ingress("trial/wiki", wiki, "10.1.9.9"));

            check().findsOnly("record-stale", wiki)
                    .critical()
                    .scope(crossed.id())
                    .at("staging")
                    .fixLists(List.of("at 10.1.9.9:", "-n trial annotate"))
                    .doesNotSay("+trace");
            start();
            assertThat(monitor.nextAlert().labels())
                    .containsEntry("namespace", List.of("trial"))
                    .containsEntry(Target.CLUSTER_LABEL, List.of("staging"));
        }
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
