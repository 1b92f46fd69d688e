package dev.parallax.stories.causes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.incident.Incident;
import dev.parallax.simulator.dns.Zone;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ClusterHostEntryMissingTest extends ClusterStory {
    private static final String NODES = "172.18.0.2 k3d-dev-server-0\n";

    @BeforeEach
    void runK3d() {
        lookFromTheCluster(false);
        kube.clusterDns(COREFILE, NODES, null);
    }

    @Test
    void theHostsEntryIsGoneAfterARestart() {
        watch("host.k3d.internal");

        check().findsOnly("cluster-host-entry-missing", "host.k3d.internal")
                .critical()
                .confirmed()
                .scope("pods")
                .says(
                        "hosts data (NodeHosts and coredns-custom)",
                        "holds k3d-dev-server-0, and not host.k3d.internal",
                        "docker network inspect k3d-dev ",
                        "patch configmap coredns-custom");
    }

    @Test
    void staysQuietWhileItResolves() {
        world.privateZone("k3d.internal", PROD).a("host", "172.18.0.1");
        watch("host.k3d.internal");

        check().isQuiet();
    }

    @Test
    void anEntryThatWasSeenBeforeIsNamedWithItsAddressAndTheChange() {
        Zone hosts = world.privateZone("lan.internal", PROD).a("registry", "172.18.0.9");
        kube.clusterDns(COREFILE, NODES + "172.18.0.9 registry.lan.internal\n", null);
        watch("registry.lan.internal");
        startHealthy();

        kube.clusterDns(COREFILE, NODES, null);
        monitor.awaitCluster(state -> !state.dns().lostHosts().isEmpty());
        hosts.remove("registry");
        Incident incident = monitor.nextAlert();

        assertThat(monitor.alerts()).containsExactly("opened cluster-host-entry-missing");
        assertThat(incident.fix()).anyMatch(step -> step.contains("172.18.0.9 registry.lan.internal"));
        assertThat(monitor.background()).anyMatch(note -> note.contains("NodeHosts lost registry.lan.internal"));
    }

    @Test
    void aClusterThatIsNotK3dGetsNoCommandsForIt() {
        kube.clusterDns(COREFILE, null, null);
        watch("host.k3d.internal");

        check().findsOnly("cluster-host-entry-missing", "host.k3d.internal")
                .likely()
                .says("Only k3d makes this name")
                .doesNotSay("docker network");
    }
}
