package dev.parallax.collectors.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.fact.ClusterDns;
import dev.parallax.core.fact.ClusterDns.Change;
import dev.parallax.core.fact.ClusterDns.Flavour;
import dev.parallax.core.fact.ClusterState;
import dev.parallax.core.fact.Pods;
import dev.parallax.simulator.cloud.KubernetesObject;
import dev.parallax.simulator.cloud.KubernetesStandIn;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class CoreDnsTest {
    private static final String COREFILE =
            ".:53 {\n  hosts /etc/coredns/NodeHosts {\n    fallthrough\n  }\n}\nimport /etc/coredns/custom/*.server\n";
    private static final String NODES = "192.0.2.2 server-0\n";

    @RegisterExtension
    final WatchedCluster cluster = new WatchedCluster();

    private final KubernetesStandIn api = cluster.api;

    @TempDir
    Path directory;

    private ClusterDns announced(Predicate<ClusterDns> wanted) {
        return cluster.announces(state -> state.dns() != null && wanted.test(state.dns()))
                .dns();
    }

    @Test
    void remembersAHostEntryThatWasLostUntilItIsBack() {
        cluster.start(api.clusterDns(COREFILE, NODES + "192.0.2.1 host.k3d.internal\n", null)
                .kubeconfig(directory));
        ClusterDns first = cluster.read().dns();
        assertThat(first.flavour()).isEqualTo(Flavour.K3S);
        assertThat(first.changes()).isEmpty();

        api.clusterDns(COREFILE, NODES, null);
        assertThat(announced(dns -> !dns.lostHosts().isEmpty()).lostHosts())
                .extracting(host -> host.name() + " " + host.address())
                .containsExactly("host.k3d.internal 192.0.2.1");

        api.put(KubernetesObject.of("ConfigMap", "kube-system/coredns-custom")
                .set("/data", Map.of("k3d.server", "k3d.internal {\n hosts {\n 192.0.2.1 host.k3d.internal\n }\n}")));
        assertThat(announced(dns -> dns.lostHosts().isEmpty()).changes())
                .extracting(Change::what)
                .containsExactly(
                        "NodeHosts lost host.k3d.internal.",
                        "coredns-custom gained k3d.server.",
                        "CoreDNS's hosts data gained host.k3d.internal.");
    }

    @Test
    void saysWhyNoPodIsReady() {
        String loop = "[FATAL] plugin/loop: Loop (127.0.0.1:55953 -> :53) detected for zone \".\"";
        api.clusterDns(COREFILE, null, null).log("kube-system/coredns-0", "CoreDNS-1.12.0\n" + loop);
        cluster.start(api.kubeconfig(directory));
        assertThat(cluster.read().dns().errors()).isEmpty();

        api.clusterDns(COREFILE + "# edited", null, "CrashLoopBackOff");

        ClusterDns down = announced(dns -> !dns.errors().isEmpty()
                && dns.readyEndpoints() == 0
                && dns.changes().size() == 3);
        assertThat(down.errors()).containsExactly(loop);
        assertThat(down.changes())
                .extracting(Change::what)
                .containsExactlyInAnyOrder(
                        "The Corefile changed.",
                        "CoreDNS restarted in pod coredns-0.",
                        "No CoreDNS pod is ready: CrashLoopBackOff.");

        api.clusterDns(COREFILE + "# edited", null, null);
        assertThat(announced(dns -> dns.pods().ready() == 1).changes())
                .extracting(Change::what)
                .endsWith("A CoreDNS pod is ready again.");
    }

    @Test
    void findsOpenShiftsAndDatesItsLastEdit() {
        api.run(
                        KubernetesObject.deployment("openshift-dns/dns-default", "coredns:1")
                                .set("/kind", "DaemonSet")
                                .set("/status/desiredNumberScheduled", 3),
                        null)
                .put(
                        KubernetesObject.service("openshift-dns/dns-default"),
                        KubernetesObject.endpoints("openshift-dns/dns-default", 1, 2),
                        KubernetesObject.of("ConfigMap", "openshift-dns/dns-default")
                                .set("/data/Corefile", ".:5353 {\n  etcd {\n    credentials root hunter2\n  }\n}")
                                .json("/metadata/managedFields", "[{time: '2021-01-01T00:00:00Z'}]"));
        cluster.start(api.kubeconfig(directory));

        assertThat(cluster.read().dns())
                .isEqualTo(new ClusterDns(
                        Flavour.OPENSHIFT,
                        "openshift-dns",
                        "dns-default",
                        "daemonset/dns-default",
                        ".:5353 {\n  etcd {\n    credentials [redacted] \n  }\n}",
                        "",
                        Map.of(),
                        new Pods(3, 1, null, null),
                        1,
                        "10.96.0.10",
                        List.of(),
                        List.of(),
                        List.of(new Change(
                                Instant.parse("2021-01-01T00:00:00Z"),
                                "The ConfigMap openshift-dns/dns-default was modified."))));
    }

    @Test
    void podsThatMayNotBeListedAreNotTakenForMissingOnes() {
        api.clusterDns(COREFILE, null, null).deny("pods");
        cluster.start(api.kubeconfig(directory));

        ClusterState state = cluster.read();
        assertThat(state.dns()).isNull();
        assertThat(state.gaps())
                .containsExactly(
                        new ClusterState.Gap(ClusterState.Part.DNS, "the probe may not list pods in kube-system"));
    }
}
