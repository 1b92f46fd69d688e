package dev.parallax.stories.causes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.simulator.dns.NameServer;
import dev.parallax.simulator.dns.Resolver;
import dev.parallax.simulator.dns.Zone;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LameDelegationTest extends Story {
    private final Zone zone = world.domain("example.com").a("www", "198.51.100.10");

    private Resolver outside;

    @BeforeEach
    void watchOneName() {
        outside = publicVantage();
        watch("www.example.com");
    }

    @Test
    void everyServerRefusesAndNothingSaysWhereTheZoneShouldBe() {
        world.delegate("example.com", strangers());

        check().findsOnly("lame-delegation", "example.com")
                .critical()
                .confirmed()
                .unscoped()
                .affects("www.example.com")
                .at("public")
                .says("ns1.old-host.example and ns2.old-host.example answers REFUSED for example.com");
    }

    @Test
    void staysQuietWhenEveryServerAnswers() {
        check().isQuiet();
    }

    @Test
    void theRightServersFail() {
        aws(zone);
        zone.servers().forEach(NameServer::fail);

        check().findsOnly("lame-delegation", "example.com")
                .critical()
                .says(zone.hosts().get(1) + " answers SERVFAIL for example.com");
    }

    @Test
    void theServersAnswerWithoutAuthority() {
        zone.servers().forEach(NameServer::answerWithoutAuthority);

        check().findsOnly("lame-delegation", "example.com")
                .critical()
                .says("answers without authority for example.com");
    }

    @Test
    void theServersNamesHaveNoAddress() {
        world.registry("com").set("example", "NS", "ns1.gone.example", "ns2.gone.example");

        check().findsOnly("lame-delegation", "example.com")
                .critical()
                .says("ns1.gone.example and ns2.gone.example has no address (NXDOMAIN)");
    }

    @Test
    void oneLameServerOfTwoIsAWarning() {
        zone.servers().get(1).drop(zone);

        check().findsOnly("lame-delegation", "example.com")
                .warning()
                .says("Server " + zone.hosts().get(1) + " answers REFUSED for example.com");
    }

    @Test
    void aVantageWhoseCacheStillAnswersIsNotAffected() {
        Resolver warm = vpcVantage("prod", PROD);
        warm.lookUp("www.example.com", "A");
        unwatch("www.example.com");
        watch("{name: www.example.com, from: public}", "{name: www.example.com, from: prod}");
        zone.servers().forEach(NameServer::refuse);

        check().findsOnly("lame-delegation", "example.com").critical().at("public");
    }

    @Test
    void oneLameServerOfACdnPagesNobody() {
        Zone cdn = world.domain("example.net").a("edge", "198.51.100.12");
        cdn.servers().get(1).refuse();
        zone.remove("www").cname("www", "edge.example.net");

        check().findsOnly("lame-delegation", "example.net").info();
    }

    @Test
    void aCdnThatIsWhollyLameIsCritical() {
        world.domain("example.net").servers().forEach(NameServer::refuse);
        zone.remove("www").cname("www", "edge.example.net");

        check().findsOnly("lame-delegation", "example.net").critical().affects("www.example.com");
    }

    @Test
    void aDeniedProviderLeavesThisCoarserCause() {
        aws(zone).denyAccess(true);
        world.delegate("example.com", strangers());

        check().cannotSee("aws")
                .findsOnly("lame-delegation", "example.com")
                .critical()
                .likely();
    }

    @Test
    void blockedTracesAreABlindSpotAndNoFault() {
        blockTraces();

        check().cannotSee("trace").alarmsOf();
    }

    @Test
    void isFoundFromInsideWhenThereIsNoPublicVantageForTheName() {
        vpcVantage("prod", PROD);
        unwatch("www.example.com");
        watch("{name: www.example.com, from: vpc}");
        zone.servers().forEach(NameServer::refuse);

        check().findsOnly("lame-delegation", "example.com").critical().at("prod");
    }

    @Test
    void staysQuietWhenAnApplianceRefusesAllButAddresses() {
        NameServer appliance = world.nameServer("lb1.example.com");
        world.delegate(world.zone("gslb.example.com", appliance)).a("app", "198.51.100.20");
        appliance.refuseAllButAddresses();
        watch("app.gslb.example.com");

        check().isQuiet();
    }

    @Test
    void aNameThatAnApplianceLacksIsJustMissing() {
        NameServer appliance = world.nameServer("lb1.example.com");
        world.delegate(world.zone("gslb.example.com", appliance)).a("app", "198.51.100.20");
        appliance.refuseAllButAddresses();
        watch("app.gslb.example.com");
        watch("typo.gslb.example.com");

        check().findsOnly("record-missing", "typo.gslb.example.com");
    }

    @Test
    void aNetworkThatInterceptsPort53IsABlindSpot() {
        world.nameServers().forEach(NameServer::offerRecursion);
        world.root().servers().forEach(NameServer::answerWithoutAuthority);
        zone.servers().get(1).answerWithoutAuthority();

        CheckOutcome checked = check().cannotSee("trace").alarmsOf();
        assertThat(checked.report().blindSpots().toString()).contains("intercepts port 53");
    }

    @Test
    void staysQuietWhenRealServersAlsoOfferRecursion() {
        world.nameServers().forEach(NameServer::offerRecursion);

        check().isQuiet();
    }

    @Test
    void isOnlyLikelyWhileEveryResolverStillAnswers() {
        outside.lookUp("www.example.com", "A");
        zone.servers().forEach(NameServer::refuse);

        check().findsOnly("lame-delegation", "example.com")
                .warning()
                .likely()
                .says("turn away only the tracing vantage");
    }
}
