package dev.parallax.collectors.kubernetes;

import static dev.parallax.simulator.cloud.KubernetesObject.binding;
import static dev.parallax.simulator.cloud.KubernetesObject.deployment;
import static dev.parallax.simulator.cloud.KubernetesObject.externalDns;
import static dev.parallax.testing.Waiting.patiently;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.parallax.core.fact.ClusterState.Gap;
import dev.parallax.core.fact.ClusterState.Part;
import dev.parallax.core.fact.Controller;
import dev.parallax.core.fact.Controller.Access;
import dev.parallax.core.fact.Controller.Binding;
import dev.parallax.core.fact.Pods;
import dev.parallax.simulator.cloud.KubernetesObject;
import dev.parallax.simulator.cloud.KubernetesStandIn;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ControllersTest {
    private static final String PLACE = "dns/external-dns";

    @RegisterExtension
    final WatchedCluster cluster = new WatchedCluster();

    private final KubernetesStandIn api = cluster.api;

    @TempDir
    Path directory;

    private Controller controller() {
        return Iterables.getOnlyElement(cluster.read().controllers());
    }

    @Test
    void theDeploymentsOwnCountStandsInForPodsThatAreNotListed() {
        api.run(externalDns(PLACE), null).deny("pods");
        cluster.start(api.kubeconfig(directory));

        assertThat(controller().pods().ready()).isEqualTo(1);
    }

    @Test
    void findsEachControllerAndWatchesOnlyTheirPods() {
        api.run(externalDns(PLACE), null)
                .run(
                        deployment("edge/private", "mirror.example.com/dns:1", "--source=ingress")
                                .label("app.kubernetes.io/name", "external-dns")
                                .set("/kind", "DaemonSet"),
                        null)
                .run(
                        deployment(
                                "kube-system/dns-controller",
                                "registry.example.com/kops/dns-controller:1.28.0",
                                "--zone=*/Z1"),
                        null)
                .run(deployment("dns/external-dns-operator", "registry.example.com/external-dns-operator:1"), null)
                .run(deployment("web/shop", "shop:1", "--source=feed"), null);
        cluster.start(api.kubeconfig(directory));

        assertThat(cluster.read().controllers())
                .extracting(found -> found.type() + " " + found.workloadKind() + " " + found.id())
                .containsExactly(
                        "EXTERNAL_DNS deployment dns/external-dns",
                        "EXTERNAL_DNS daemonset edge/private",
                        "DNS_CONTROLLER deployment kube-system/dns-controller");
        assertThat(api.requests())
                .noneMatch(request -> request.contains("secrets") || request.contains("bindings"))
                .filteredOn(request -> request.contains("/pods?limit"))
                .hasSize(3)
                .allMatch(request -> request.contains("labelSelector=app="));
    }

    @Test
    void theLivePodsFlagsCountAndItsCrashIsAnnounced() {
        api.put(
                externalDns(PLACE, "--domain-filter=new.example"),
                externalDns(PLACE, "--domain-filter=old.example").pod(null));
        cluster.start(api.kubeconfig(directory));
        assertThat(controller().values("domain-filter")).containsExactly("old.example");
        assertThat(controller().pods()).isEqualTo(new Pods(1, 1, null, null));

        api.put(externalDns(PLACE).pod("CrashLoopBackOff"));
        assertThat(cluster.announces(state -> state.controllers().get(0).pods().ready() == 0)
                        .controllers()
                        .get(0)
                        .pods())
                .isEqualTo(new Pods(1, 0, "CrashLoopBackOff", Instant.parse("2020-01-02T00:00:00Z")));

        api.delete("Pod", PLACE + "-0");
        cluster.announces(
                state -> state.controllers().get(0).values("domain-filter").equals(List.of("new.example")));
    }

    @Test
    void namesTheDeniedRightsAndTheBindingOfAnotherNamespace() {
        api.run(externalDns(PLACE), null)
                .put(
                        KubernetesObject.of("ClusterRole", "reader")
                                .json("/rules", "[{apiGroups: [''], resources: ['services'], verbs: ['*']}]"),
                        binding("a-leftover", "deleted", "old/external-dns"),
                        binding("other", "reader", "default/other"),
                        binding("right", "reader", PLACE),
                        binding("viewer", "reader", "default/external-dns"))
                .forbid(PLACE, "services");
        cluster.start(api.kubeconfig(directory));

        Controller denied = controller();
        assertThat(denied.denied())
                .containsExactly(new Access("list", "", "services", null), new Access("watch", "", "services", null));
        assertThat(denied.strayBindings())
                .containsExactly(
                        new Binding("viewer", null, "reader", 0, "default", true),
                        new Binding("a-leftover", null, "deleted", 0, "old", false));
        assertThat(api.reviews())
                .allSatisfy(review -> assertThat(ObjectFields.texts(review.path("groups")))
                        .containsExactly(
                                "system:serviceaccounts", "system:serviceaccounts:dns", "system:authenticated"));

        api.forbid(PLACE);
        assertThat(controller().denied()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "v0.18.0, --policy=sync, endpoints, ''",
        "v0.18.0, --policy=sync, endpointslices, endpointslices",
        "v0.17.0, --policy=sync, endpointslices, ''",
        "0.14.2-debian-12, --policy=sync, endpoints, endpoints",
        "latest, --policy=sync, endpointslices, ''",
        "latest, --policy=sync, endpointslices endpoints, endpointslices",
        "v0.19.0, --service-type-filter=LoadBalancer, pods nodes endpointslices, ''",
        "v0.19.0, --namespace=web, services nodes, web/services nodes",
        "v0.19.0, --namespace=$(UNKNOWN), services, ''",
        "v0.19.0, --source=gateway-httproute, httproutes ingresses, httproutes"
    })
    void needsOnlyWhatItsVersionAndItsFlagsUse(String tag, String flag, String forbidden, String expected) {
        api.run(deployment(PLACE, "registry.example.com:5000/external-dns:" + tag, "--source=service", flag), null)
                .forbid(PLACE, forbidden.split(" "));
        cluster.start(api.kubeconfig(directory));

        assertThat(controller().denied().stream()
                        .map(access -> (access.namespace() == null ? "" : access.namespace() + "/") + access.resource())
                        .distinct()
                        .collect(joining(" ")))
                .isEqualTo(expected);
    }

    @Test
    void reviewsAndLogsThatAreDeniedAreGapsOfTheirOwn() {
        api.run(externalDns(PLACE), null).deny("subjectaccessreviews");
        api.deny("pods/log");
        cluster.start(api.kubeconfig(directory));

        patiently()
                .untilAsserted(() -> assertThat(cluster.read().gaps())
                        .containsExactly(
                                new Gap(
                                        Part.ACCESS,
                                        "the probe may not create subjectaccessreviews.authorization.k8s.io"),
                                new Gap(Part.LOGS, "the probe may not get pods/log in dns")));
        assertThat(controller().denied()).isEmpty();
    }

    @Test
    void aSlowLogHoldsNothingUpAndIsAnnouncedWhenItComes() {
        CompletableFuture<String> log = new CompletableFuture<>();
        api.run(externalDns(PLACE), null).log(PLACE + "-0", log);
        cluster.start(api.kubeconfig(directory));
        assertThat(cluster.read().gaps()).extracting(Gap::part).containsExactly(Part.LOGS);

        log.complete("level=error msg=\"Throttling: Rate exceeded\"\n");
        assertThat(cluster.announces(state -> state.gaps().isEmpty())
                        .controllers()
                        .get(0)
                        .errors())
                .containsExactly("Throttling: Rate exceeded");

        api.log(PLACE + "-0", log.join() + "level=info msg=\"All records are already up to date\"\n");
        patiently().untilAsserted(() -> assertThat(controller().errors()).isEmpty());
    }
}
