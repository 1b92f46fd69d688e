package dev.parallax.collectors.kubernetes;

import static dev.parallax.simulator.cloud.KubernetesObject.ingress;
import static dev.parallax.simulator.cloud.KubernetesObject.service;
import static dev.parallax.testing.Waiting.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.fact.Claim;
import dev.parallax.core.fact.Claims;
import dev.parallax.core.fact.ServiceLookup;
import dev.parallax.simulator.cloud.KubernetesObject;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class ClaimBucketsTest {
    private static final String HOSTNAME = Claim.EXTERNAL_DNS + "hostname";

    @RegisterExtension
    final WatchedCluster cluster = new WatchedCluster();

    @TempDir
    Path directory;

    private void start(KubernetesObject... objects) {
        cluster.start(cluster.api.put(objects).kubeconfig(directory));
    }

    @Test
    void anIngressClaimsItsRulesItsCertificatesAndItsAnnotations() {
        start(
                ingress("web/shop", "shop.example.com", "LB.example.net")
                        .json("/spec/tls", "[{hosts: ['shop.example.com', '*.shop.example.com']}]")
                        .annotation(
                                HOSTNAME, "Store.example.com., shop.example.com, not a name, https://url.example.com"),
                ingress("web/new", "new.example.com"),
                ingress("web/six", "six.example.com", "2001:db8::1"),
                ingress("web/cdn", "cdn.example.com", "192.0.2.1")
                        .annotation(Claim.EXTERNAL_DNS_LEGACY + "target", "edge.example.net."),
                ingress("web/proxied", "proxied.example.com", "192.0.2.1")
                        .annotation(Claim.EXTERNAL_DNS + "cloudflare-proxied", "true"),
                ingress("web/hidden", "hidden.example.com")
                        .annotation(Claim.EXTERNAL_DNS + "ingress-hostname-source", "annotation-only"));

        assertThat(cluster.desiredRecords())
                .containsExactlyInAnyOrder(
                        "shop.example.com A [lb.example.net]",
                        "*.shop.example.com A [lb.example.net]",
                        "store.example.com A [lb.example.net]",
                        "new.example.com A []",
                        "six.example.com AAAA [2001:db8::1]",
                        "cdn.example.com A [edge.example.net]",
                        "proxied.example.com A []");
        assertThat(cluster.read().gaps()).isEmpty();
    }

    @Test
    void aServiceLeadsWhereItsTypeSays() {
        start(
                service("web/plain"),
                service("web/lb", "192.0.2.1")
                        .annotation(Claim.EXTERNAL_DNS_LEGACY + "hostname", "lb.example.com")
                        .annotation(Claim.EXTERNAL_DNS + "internal-hostname", "inside.example.com")
                        .annotation(Claim.KOPS + "internal", "kops.example.com"),
                service("web/nodes").set("/spec/type", "NodePort").annotation(HOSTNAME, "nodes.example.com"),
                service("web/pods").set("/spec/clusterIP", "None").annotation(HOSTNAME, "pods.example.com"),
                service("web/alias")
                        .json("/spec", "{type: 'ExternalName', externalName: 'db.example.net'}")
                        .annotation(HOSTNAME, "db.example.com"));

        assertThat(cluster.desiredRecords())
                .containsExactlyInAnyOrder(
                        "lb.example.com A [192.0.2.1]",
                        "inside.example.com A [10.96.0.10]",
                        "kops.example.com A [192.0.2.1]",
                        "nodes.example.com A []",
                        "pods.example.com A []",
                        "db.example.com A [db.example.net]");
    }

    @Test
    void aRouteFollowsItsGateway() {
        KubernetesObject gateway = KubernetesObject.of("Gateway", "edge/public")
                .json(
                        "/spec/listeners",
                        "[{name: 'a', hostname: '*.example.com'}, {name: 'b', hostname: 'b.example.com'}]");
        start(
                gateway.json("/status/addresses", "[{value: '192.0.2.1'}]"),
                KubernetesObject.of("HTTPRoute", "web/shop")
                        .json(
                                "/spec",
                                "{hostnames: ['shop.example.com'], parentRefs: [{namespace: 'edge', name: 'public'}]}"),
                KubernetesObject.of("HTTPRoute", "edge/heir")
                        .json("/spec", "{parentRefs: [{name: 'public', sectionName: 'b'}]}"),
                KubernetesObject.of("HTTPRoute", "web/mesh")
                        .json(
                                "/spec",
                                "{hostnames: ['mesh.example.com'], parentRefs: [{kind: 'Service', name: 'x'}]}"));
        assertThat(cluster.desiredRecords())
                .containsExactlyInAnyOrder("shop.example.com A [192.0.2.1]", "b.example.com A [192.0.2.1]");
        List<String> digests = cluster.read().claimDigests();

        Instant moved = Instant.now();
        cluster.api.put(gateway.json("/status/addresses", "[{type: 'Hostname', value: 'lb.example.net'}]"));

        cluster.announces(state -> !state.claimDigests().equals(digests));
        assertThat(cluster.claims()).hasSize(2).allSatisfy(claim -> {
            assertThat(claim.targets()).containsExactly("lb.example.net");
            assertThat(claim.since()).isAfterOrEqualTo(moved);
        });
    }

    @Test
    void aRouteTakesTheTargetOfItsListenerSetAndNotItsOwn() {
        start(
                KubernetesObject.of("Gateway", "edge/main").json("/status/addresses", "[{value: '192.0.2.1'}]"),
                KubernetesObject.of("ListenerSet", "web/extra")
                        .json(
                                "/spec",
                                "{parentRef: {namespace: 'edge', name: 'main'}, listeners: [{name: 'a', hostname: 'shop.example.com'}]}")
                        .annotation(Claim.EXTERNAL_DNS + "target", "edge.example.net"),
                KubernetesObject.of("HTTPRoute", "web/shop")
                        .json(
                                "/spec",
                                "{hostnames: ['*.example.com'], parentRefs: [{kind: 'ListenerSet', name: 'extra'}]}")
                        .annotation(Claim.EXTERNAL_DNS + "target", "ignored.example.net"));

        assertThat(cluster.desiredRecords()).containsExactly("shop.example.com A [edge.example.net]");
    }

    @Test
    void aRouteMayNameItsHostsByAnnotationAlone() {
        start(
                KubernetesObject.of("Gateway", "web/main")
                        .json("/spec/listeners", "[{name: 'any'}]")
                        .json("/status/addresses", "[{value: '192.0.2.1'}]"),
                KubernetesObject.of("HTTPRoute", "web/shop")
                        .json("/spec", "{hostnames: ['shop.example.com'], parentRefs: [{name: 'main'}]}")
                        .annotation(Claim.EXTERNAL_DNS + "gateway-hostname-source", "annotation-only")
                        .annotation(HOSTNAME, "store.example.com"));

        assertThat(cluster.desiredRecords()).containsExactly("store.example.com A [192.0.2.1]");
    }

    @Test
    void listenerSetsThatMayNotBeReadAreAGapAndNoFaultOfTheRoute() {
        cluster.api.deny("listenersets");
        start(
                KubernetesObject.of("ListenerSet", "web/extra"),
                KubernetesObject.of("HTTPRoute", "web/shop")
                        .json(
                                "/spec",
                                "{hostnames: ['shop.example.com'], parentRefs: [{kind: 'ListenerSet', name: 'extra'}]}"));

        assertThat(cluster.read().gaps())
                .singleElement()
                .satisfies(gap -> assertThat(gap.reason()).contains("listenersets"));
        assertThat(cluster.claims()).singleElement().extracting(Claim::obstacle).isNull();
    }

    @Test
    void noticesDnsEndpointsWhoseResourceIsInstalledLater() {
        cluster.api.deny("gateways");
        start();
        assertThat(cluster.read().gaps()).isEmpty();
        assertThat(cluster.read().claimDigests()).hasSize(Claims.BUCKETS).containsOnly("");

        cluster.api.put(KubernetesObject.of("DNSEndpoint", "web/records").json("/spec/endpoints", """
                [{dnsName: 'www.example.com', recordType: 'CNAME', targets: ['blue.example.net']},
                 {dnsName: 'www.example.com', recordType: 'CNAME', targets: ['green.example.net']},
                 {dnsName: 'example.com', recordType: 'MX', targets: ['10 mail.example.com']},
                 {dnsName: 'example.com', recordType: 'NAPTR', targets: ['x']}]"""));
        cluster.read();

        patiently()
                .untilAsserted(() -> assertThat(cluster.desiredRecords())
                        .containsExactlyInAnyOrder(
                                "www.example.com A [blue.example.net, green.example.net]", "example.com MX []"));
    }

    @Test
    void onlyANewNameOrNewTargetsMoveAClaimsDate() {
        KubernetesObject shop = ingress("web/shop", "shop.example.com", "192.0.2.1")
                .json(
                        "/metadata/managedFields",
                        "[{subresource: 'status', time: '2021-01-01T00:00:00Z'}, {time: '2022-01-01T00:00:00Z'}]");
        start(shop);
        List<String> digests = cluster.read().claimDigests();

        Instant edited = Instant.now();
        cluster.api.put(shop.annotation(HOSTNAME, "store.example.com"));

        cluster.announces(state -> !state.claimDigests().equals(digests));
        Map<String, Instant> since = cluster.claims().stream()
                .collect(Collectors.toMap(claim -> claim.name().text(), Claim::since));
        assertThat(since.get("shop.example.com")).isEqualTo("2021-01-01T00:00:00Z");
        assertThat(since.get("store.example.com")).isAfterOrEqualTo(edited);
    }

    @Test
    void keepsOurAnnotationsAndNoLongOrSecretOnes() {
        start(ingress("web/shop", "shop.example.com")
                .label("team", "web")
                .annotation("kubernetes.io/ingress.class", "alb")
                .annotation(Claim.PARALLAX + "labels", "a=" + "b".repeat(300))
                .annotation("example.com/notes", "c".repeat(300))
                .annotation("example.com/auth-token", "hunter2"));

        assertThat(cluster.claims()).singleElement().satisfies(claim -> {
            assertThat(claim.annotations()).containsOnlyKeys("kubernetes.io/ingress.class", Claim.PARALLAX + "labels");
            assertThat(claim.labels()).containsEntry("team", "web");
            assertThat(claim.ingressClass()).isEqualTo("alb");
        });
    }

    @Test
    void listsFiveThousandServicesInPagesAndNoPods() {
        start(IntStream.range(0, 5000)
                .mapToObj(i -> service("web/s" + i, "192.0.2.1").annotation(HOSTNAME, "s" + i + ".example.com"))
                .toArray(KubernetesObject[]::new));

        cluster.announces(state -> !state.claimDigests().isEmpty());
        assertThat(cluster.claims()).hasSize(5000);
        assertThat(cluster.api.requests())
                .noneMatch(request -> request.contains("/pods"))
                .filteredOn(request -> request.contains("/services?limit=250"))
                .hasSize(20);
    }

    @Test
    void findsAServiceItsEndpointsAndItsNamesakes() {
        start(
                service("commerce/orders"),
                service("data/nats").set("/spec/clusterIP", "None"),
                KubernetesObject.endpoints("data/nats", 1, 2),
                KubernetesObject.of("Namespace", "empty"));

        assertThat(cluster.service("data", "nats").service())
                .isEqualTo(new ServiceLookup.Service(
                        true,
                        false,
                        1,
                        2,
                        Map.of("app", "nats"),
                        new ServiceLookup.Naming(
                                null, List.of(), List.of("10-244-1-1"), List.of("10-244-1-2", "10-244-1-3"))));
        assertThat(cluster.service("empty", "orders"))
                .isEqualTo(new ServiceLookup("prod", "empty", "orders", true, null, List.of("commerce"), null));
        assertThat(cluster.service("nowhere", "orders").namespaceExists()).isFalse();

        cluster.api.deny("endpointslices");
        assertThat(cluster.service("data", "nats").failure())
                .isEqualTo("the probe may not list endpointslices.discovery.k8s.io in data");
    }
}
