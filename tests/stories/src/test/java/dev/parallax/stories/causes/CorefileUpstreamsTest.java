package dev.parallax.stories.causes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.simulator.dns.Resolver;
import org.junit.jupiter.api.Test;

/** What the resolver rules make of a cluster whose API they can read. */
class CorefileUpstreamsTest extends ClusterStory {
    private final Resolver knowing = world.resolver("office");
    private final Resolver stranger = world.resolver();

    private void forwardToBoth(String options) {
        world.privateZone("corp.example.com", "office").a("db", "10.1.0.5");
        kube.clusterDns(
                COREFILE.replace("/etc/resolv.conf", knowing.socket() + " " + stranger.socket() + options), null, null);
        lookFromTheCluster(false);
        coreDns.forward(".", knowing);
        watch("{name: db.corp.example.com, from: cluster}");
    }

    @Test
    void upstreamsThatAreAskedOneByOneHaveDifferentViews() {
        forwardToBoth("");

        check().findsOnly("resolver-inconsistent", "pods")
                .critical()
                .confirmed()
                .says(
                        "upstream " + knowing.socket() + " answers 10.1.0.5",
                        "upstream " + stranger.socket() + " answers NXDOMAIN",
                        "forward . " + knowing.socket(),
                        "ConfigMap kube-system/coredns");
    }

    @Test
    void aFallbackThatIsNotInUseIsNotAsked() {
        forwardToBoth(" {\npolicy sequential\n}");

        check().alarmsOf();
        assertThat(stranger.queries()).isEmpty();
    }

    @Test
    void aSilentResolverWithReadyPodsMayBeOutOfTheProbesReach() {
        lookFromTheCluster(false);
        zone.a("www", "198.51.100.10");
        watch("www.example.com");
        coreDns.stopReplying();
        impatient();

        check().findsOnly("resolver-unreachable", "pods")
                .likely()
                .says("only the probe may be cut off", "-n kube-system describe deployment/coredns");
    }
}
