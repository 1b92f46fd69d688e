package dev.parallax.collectors.kubernetes;

import static dev.parallax.simulator.cloud.KubernetesObject.ingress;
import static dev.parallax.simulator.cloud.KubernetesObject.service;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.parallax.core.dns.Name;
import dev.parallax.core.event.Task;
import dev.parallax.core.fact.Claim;
import dev.parallax.core.fact.Claims;
import dev.parallax.core.fact.ClusterState;
import dev.parallax.core.fact.ClusterState.Gap;
import dev.parallax.core.fact.ClusterState.Part;
import dev.parallax.simulator.cloud.KubernetesStandIn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResourceWatchTest {
    private static final int SHOP = Claims.bucketOf(Name.of("shop.example.com"));

    @RegisterExtension
    final WatchedCluster cluster = new WatchedCluster();

    private final KubernetesStandIn api = cluster.api.put(ingress("web/shop", "shop.example.com", "192.0.2.1"));

    @TempDir
    Path directory;

    private long ingressLists() {
        return api.requests().stream()
                .filter(request -> request.contains("/ingresses?limit"))
                .count();
    }

    @Test
    void aWatchThatEndedGoesOnWithoutAList() {
        cluster.start(api.kubeconfig(directory));
        assertThat(cluster.read().claimDigests().get(SHOP)).isNotEmpty();

        api.endWatches();
        api.delete("Ingress", "web/shop");

        cluster.announces(state -> state.claimDigests().get(SHOP).isEmpty());
        assertThat(cluster.claims()).isEmpty();
        assertThat(ingressLists()).isOne();
    }

    @Test
    void aDeletionThatNoWatchToldOfIsFoundByAList() {
        cluster.start(api.kubeconfig(directory));
        cluster.read();

        api.loseHistoryOf(() -> api.delete("Ingress", "web/shop"));

        assertThat(cluster.announces(state -> state.claimDigests().get(SHOP).isEmpty())
                        .gaps())
                .isEmpty();
        assertThat(ingressLists()).isEqualTo(2);
    }

    @Test
    void aDeniedSourceIsNamedAndTheOthersGoOn() {
        api.put(service("web/api", "192.0.2.2").annotation(Claim.EXTERNAL_DNS + "hostname", "api.example.com"))
                .deny("ingresses");
        cluster.start(api.kubeconfig(directory));

        assertThat(cluster.read().gaps())
                .containsExactly(new Gap(Part.OBJECTS, "the probe may not list ingresses.networking.k8s.io"));
        assertThat(cluster.desiredRecords()).containsExactly("api.example.com A [192.0.2.2]");

        api.allow("ingresses");
        cluster.read();
        cluster.announces(state -> state.gaps().isEmpty());
        assertThat(cluster.claims()).hasSize(2);
    }

    @Test
    void aRightThatIsTakenAwayDeletesNoClaim() {
        cluster.start(api.kubeconfig(directory));
        List<String> digests = cluster.read().claimDigests();

        api.deny("ingresses");

        assertThat(cluster.announces(state -> !state.gaps().isEmpty()).claimDigests())
                .isEqualTo(digests);
    }

    @Test
    void saysNothingOfClaimsWhileASourceHasNeverAnswered() {
        api.refuse("ingresses", 500);
        cluster.start(api.kubeconfig(directory));

        assertThat(cluster.read().claimDigests()).isEmpty();
        assertThat(cluster.perform(List.of(new Task.ListClaims("prod", SHOP)))).isEmpty();
    }

    @Test
    void whileTheServerIsAwayAllIsBlindAndTheClaimsStay() {
        cluster.start(api.kubeconfig(directory));
        List<String> digests = cluster.read().claimDigests();

        api.goAway();

        ClusterState blind = cluster.announces(state -> state.gaps().size() == Part.values().length);
        assertThat(blind.gaps())
                .allMatch(gap -> gap.reason().startsWith("the API server at " + api.url() + " cannot be reached"));
        assertThat(blind.claimDigests()).isEqualTo(digests);
        assertThat(cluster.service("web", "shop").failure()).contains("cannot be reached");

        api.delete("Ingress", "web/shop");
        api.comeBack();
        assertThat(cluster.announces(state -> state.gaps().isEmpty()).claimDigests())
                .containsOnly("");
    }

    @Test
    void startsWithoutItsKubeconfigAndWithoutTheServer() {
        api.goAway();
        cluster.start(directory.resolve("kubeconfig"));
        assertThat(cluster.read().gaps())
                .hasSize(Part.values().length)
                .allMatch(gap -> gap.reason().endsWith("cannot be read: there is no such file"));

        api.kubeconfig(directory);
        assertThat(cluster.announces(state -> state.gaps().get(0).reason().contains("cannot be reached"))
                        .claimDigests())
                .isEmpty();

        api.comeBack();
        assertThat(cluster.announces(state -> state.gaps().isEmpty())
                        .claimDigests()
                        .get(SHOP))
                .isNotEmpty();
    }

    @Test
    void aWrongTokenIsSaidToBeOne() throws IOException {
        Path kubeconfig = api.kubeconfig(directory);
        cluster.start(Files.writeString(kubeconfig, Files.readString(kubeconfig).replace("token: ", "token: old-")));

        assertThat(cluster.read().gaps())
                .extracting(Gap::reason)
                .containsOnly("the API server does not accept the probe's credentials");
    }

    @ParameterizedTest
    @ValueSource(strings = {"users: [{token: hunter2", "apiVersion: v1\nkind: Config\n", ""})
    void refusesAKubeconfigThatLeadsNowhereWithoutQuotingIt(String text) throws IOException {
        Path kubeconfig = Files.writeString(directory.resolve("kubeconfig"), text);

        assertThatThrownBy(() -> Credentials.read(kubeconfig, null))
                .hasMessageStartingWith("the kubeconfig " + kubeconfig + " cannot be read")
                .hasMessageNotContaining("hunter2");
    }
}
