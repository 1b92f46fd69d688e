package dev.parallax.stories.causes;

import dev.parallax.simulator.dns.NameServer;
import dev.parallax.simulator.dns.Resolver;
import org.junit.jupiter.api.Test;

class ResolverUpstreamFailureTest extends ResolverStory {
    @Test
    void itAnswersForItsOwnZonesAndFailsForAllOthers() {
        world.privateZone("corp.example.com", PROD).a("db", "10.0.0.5");
        watch("{name: db.corp.example.com, from: vpc}");
        inside.loseUpstream();

        check().findsOnly("resolver-upstream-failure", "prod")
                .critical()
                .unscoped()
                .affects("www.example.com", "api.example.com")
                .at("prod")
                .says(
                        "resolver " + inside.socket() + " is running, but cannot get answers from outside",
                        "resolver " + inside.socket() + " answers SERVFAIL");
    }

    @Test
    void staysQuietWhileItsUpstreamWorks() {
        inside.forward(".", world.resolver());

        check().isQuiet();
    }

    @Test
    void aClusterThatForwardsToItSharesTheNetworksFinding() {
        clusterVantage(inside, "glibc");
        inside.loseUpstream();

        check().findsOnly("resolver-upstream-failure", "prod").at("prod", "pods");
    }

    @Test
    void aClusterWithADeadUpstreamOfItsOwnHasItsOwnFinding() {
        Resolver dead = world.resolver();
        dead.stopReplying();
        clusterVantage(dead, "glibc");

        check().findsOnly("resolver-upstream-failure", "pods").critical().at("pods");
    }

    @Test
    void aLameZoneBesideItKeepsItsOwnNames() {
        world.domain("example.net").servers().forEach(NameServer::refuse);
        watch("www.example.net");
        inside.loseUpstream();

        check().alarmsOf("resolver-upstream-failure", "lame-delegation")
                .finds("resolver-upstream-failure", "prod")
                .affects("www.example.com", "api.example.com");
    }

    @Test
    void aBrokenRuleForOneZoneIsNoGeneralOutage() {
        Resolver office = world.resolver();
        office.fail();
        inside.forward("api.example.com", office);

        check().findsOnly("resolver-upstream-failure", "prod")
                .likely()
                .affects("api.example.com")
                .says("for some names", "forwarding rule on that zone");
    }
}
