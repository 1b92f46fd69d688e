package dev.parallax.stories.causes;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ClusterDnsMisconfiguredTest extends ClusterStory {
    @BeforeEach
    void watchAName() {
        lookFromTheCluster(false);
        zone.a("www", "198.51.100.10");
        watch("www.example.com");
    }

    private void configure(String hosts, String forward) {
        kube.clusterDns(".:53 {\n hosts " + hosts + "\n kubernetes cluster.local\n " + forward + "\n}\n", null, null);
    }

    @Test
    void aHostsBlockSwallowsEveryOtherName() {
        configure("{\n 192.0.2.9 registry.lan\n }", "forward . /etc/resolv.conf");
        coreDns.loseUpstream();

        check().findsOnly("cluster-dns-misconfigured", "pods")
                .critical()
                .says(
                        "has a hosts block without fallthrough",
                        "In ConfigMap kube-system/coredns, the hosts block covers www.example.com");
    }

    @Test
    void nothingForwardsOutsideNames() {
        configure("{\n fallthrough\n }", "forward corp.example 192.0.2.53");
        coreDns.loseUpstream();

        check().findsOnly("cluster-dns-misconfigured", "pods").says("has no forward for outside names");
    }

    @Test
    void aLoopComesBeforeTheCrashThatItCauses() {
        kube.clusterDns(COREFILE.replace("/etc/resolv.conf", "127.0.0.53"), null, "CrashLoopBackOff");
        coreDns.stopReplying();
        impatient();

        check().findsOnly("cluster-dns-misconfigured", "pods").says("forwards to 127.0.0.53, which is CoreDNS itself");
    }

    @Test
    void aHostsBlockForAnotherZoneIsNotBlamed() {
        configure("/etc/hosts lan {\n 192.0.2.9 registry.lan\n }", "forward . /etc/resolv.conf");
        coreDns.loseUpstream();

        check().findsOnly("resolver-upstream-failure", "pods");
    }
}
