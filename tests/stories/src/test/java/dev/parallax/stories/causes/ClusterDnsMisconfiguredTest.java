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

        check().findsOnly("cluster-dns-misconfigured", "pods").critical().says("fallthrough", "kube-system/coredns");
    }

    @Test
    void nothingForwardsOutsideNames() {
        configure("{\n fallthrough\n }", "forward corp.example 192.0.2.53");
        coreDns.loseUpstream();

        check().findsOnly("cluster-dns-misconfigured", "pods").says("no forward");
    }

    @Test
    void aLoopComesBeforeTheCrashThatItCauses() {
        kube.clusterDns(COREFILE.replace("/etc/resolv.conf", "127.0.0.53"), null, "CrashLoopBackOff");
        coreDns.goSilent();
        impatient();

        check().findsOnly("cluster-dns-misconfigured", "pods").says("loop", "127.0.0.53");
    }

    @Test
    void aHostsBlockForAnotherZoneIsNotBlamed() {
        configure("/etc/hosts lan {\n 192.0.2.9 registry.lan\n }", "forward . /etc/resolv.conf");
        coreDns.loseUpstream();

        check().findsOnly("resolver-upstream-failure", "pods");
    }
}
