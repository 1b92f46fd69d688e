package dev.parallax.stories.causes;

import static dev.parallax.simulator.cloud.KubernetesObject.deployment;
import static dev.parallax.simulator.cloud.KubernetesObject.endpoints;
import static dev.parallax.simulator.cloud.KubernetesObject.service;

import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClusterDnsDownTest extends ClusterStory {
    @BeforeEach
    void watchAName() {
        lookFromTheCluster(false);
        zone.a("www", "198.51.100.10");
        watch("www.example.com");
    }

    @Test
    void noPodIsReadyBehindTheUnresponsiveAddress() {
        kube.clusterDns(COREFILE, null, "CrashLoopBackOff");
        coreDns.stopReplying();
        impatient();

        check().findsOnly("cluster-dns-down", "pods")
                .critical()
                .at("pods")
                .says("no pod behind its address is ready (CrashLoopBackOff)", "logs deployment/coredns --previous");
    }

    @Test
    void withReadyPodsTheResolverIsMerelyUnreachable() {
        coreDns.stopReplying();
        impatient();

        check().findsOnly("resolver-unreachable", "pods");
    }

    @Test
    void staysQuietWhileLookupsWork() {
        kube.clusterDns(COREFILE, null, "ContainerCreating");

        check().alarmsOf();
    }

    private void removeCoreDns() {
        kube.delete("Deployment", "kube-system/coredns");
        kube.delete("Pod", "kube-system/coredns-0");
        kube.delete("Service", "kube-system/kube-dns");
        kube.delete("EndpointSlice", "kube-system/kube-dns-h7x2p");
        kube.delete("ConfigMap", "kube-system/coredns");
    }

    private void silenceTheResolver() {
        coreDns.stopReplying();
        impatient();
    }

    @ParameterizedTest
    @ValueSource(strings = {"rke2-coredns-rke2-coredns", "kube-dns"})
    void isFoundByItsLabelWhateverItsName(String name) {
        String place = "kube-system/" + name;
        removeCoreDns();
        kube.run(deployment(place, "dns:1").selecting("k8s-app", "kube-dns"), "ImagePullBackOff")
                .put(
                        service(place)
                                .label("k8s-app", "kube-dns")
                                .set("/spec/selector", Map.of("k8s-app", "kube-dns")),
                        endpoints(place, 0, 1));
        silenceTheResolver();

        check().findsOnly("cluster-dns-down", "pods")
                .confirmed()
                .says("deployment/" + name + " has 0 of 1 pods ready: ImagePullBackOff");
    }

    @Test
    void namesTheRightThatKeepsItsPodsFromGettingReady() {
        kube.clusterDns(COREFILE, null, "ContainersNotReady")
                .put(deployment("kube-system/coredns", "coredns/coredns:1.12.0")
                        .selecting("k8s-app", "kube-dns")
                        .pod("ContainersNotReady")
                        .json("/status/containerStatuses", "[{ready: false, state: {running: {}}}]"))
                .forbid("kube-system/coredns", "endpointslices");
        silenceTheResolver();

        check().findsOnly("cluster-dns-down", "pods")
                .says(
                        "(its service account may not list and watch endpointslices.discovery.k8s.io)",
                        "--clusterrole=coredns-missing-rights --serviceaccount=kube-system:coredns");
    }

    @Test
    void aMissingRightDoesNotExplainACrash() {
        kube.clusterDns(COREFILE, null, "CrashLoopBackOff").forbid("kube-system/coredns", "endpointslices");
        silenceTheResolver();

        check().findsOnly("cluster-dns-down", "pods")
                .says("is ready (CrashLoopBackOff)", "logs deployment/coredns --previous");
    }

    @Test
    void readyPodsThatTheServiceDoesNotSelect() {
        kube.put(
                service("kube-system/kube-dns").set("/spec/selector", Map.of("k8s-app", "coredns")),
                endpoints("kube-system/kube-dns", 0, 0));
        silenceTheResolver();

        check().findsOnly("cluster-dns-down", "pods")
                .says("its Service has no ready endpoint", "Compare the Service's selector");
    }

    @Test
    void leftOverPodsAreNotBlamedWhileTheNodesServeOtherNames() {
        kube.clusterDns(COREFILE.replace("/etc/resolv.conf", "127.0.0.53"), null, "CrashLoopBackOff");
        watch("api.shop.svc.cluster.local");
        coreDns.loseUpstream();

        check().findsOnly("resolver-upstream-failure", "pods");
    }

    @Test
    void aResolverThatStillRepliesMakesItLikely() {
        kube.clusterDns(COREFILE, null, "CrashLoopBackOff");
        coreDns.loseUpstream();

        check().findsOnly("cluster-dns-down", "pods").likely().says("Something still replies at");
    }

    @Test
    void saysSoWhenNoPodsServeDns() {
        removeCoreDns();
        silenceTheResolver();

        check().findsOnly("resolver-unreachable", "pods").says("the cluster's DNS may run outside pods");
    }
}
