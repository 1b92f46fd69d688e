package dev.parallax.stories.causes;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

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
}
