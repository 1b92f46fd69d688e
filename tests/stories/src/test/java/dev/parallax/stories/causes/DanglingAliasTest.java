package dev.parallax.stories.causes;

import dev.parallax.simulator.cloud.Route53StandIn.Choice;
import dev.parallax.simulator.dns.Resolver;
import dev.parallax.simulator.dns.Zone;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DanglingAliasTest extends Story {
    private final Zone zone = world.domain("example.com");
    private final Zone cloud = world.domain("example.net");

    @BeforeEach
    void lookFromOutside() {
        publicVantage();
    }

    @Test
    void twoCnamesPointAtADeletedLoadBalancer() {
        zone.cname("www", "lb-1.example.net").cname("shop", "www.example.com");
        watch("www.example.com", "shop.example.com");

        check().findsOnly("dangling-alias", "lb-1.example.net")
                .critical()
                .confirmed()
                .unscoped()
                .affects("www.example.com", "shop.example.com")
                .at("public")
                .says(
                        "www.example.com -> lb-1.example.net",
                        "A CNAME points at lb-1.example.net",
                        "answers NXDOMAIN for lb-1.example.net A");
    }

    @Test
    void staysQuietWhileTheTargetExists() {
        cloud.a("lb-1", "198.51.100.10");
        aws(zone.cname("www", "lb-1.example.net").alias("@", "lb-1.example.net"));
        watch("www.example.com", "example.com");

        check().isQuiet();
    }

    @Test
    void withoutAProviderAnAliasLooksLikeAMissingRecord() {
        zone.alias("@", "lb-1.example.net");
        watch("example.com");

        check().findsOnly("record-missing", "example.com").critical();
    }

    @Test
    void aWildcardCnameDangles() {
        aws(zone.cname("*.apps", "lb-1.example.net"));
        watch("a.apps.example.com", "b.apps.example.com");

        check().findsOnly("dangling-alias", "lb-1.example.net")
                .affects("a.apps.example.com", "b.apps.example.com")
                .says("Point the CNAME of *.apps.example.com at");
    }

    @Test
    void aPrivateCnamePointsAtADeletedPublicName() {
        vpcVantage("prod", PROD);
        aws(zone, world.privateZone("corp.example.com", PROD).cname("db", "rds-1.example.net"));
        watch("{name: db.corp.example.com, from: vpc}");

        check().findsOnly("dangling-alias", "rds-1.example.net")
                .critical()
                .affects("db.corp.example.com")
                .at("prod");
    }

    @Test
    void aCnamePointsAtADeletedPrivateName() {
        Zone inside = world.privateZone("corp.example.com", PROD);
        vpcVantage("prod", PROD);
        aws(zone.cname("app", "db.corp.example.com"), inside);
        watch("{name: app.example.com, from: vpc}");

        check().findsOnly("dangling-alias", "db.corp.example.com")
                .critical()
                .scope(inside.id())
                .at("prod");
    }

    @Test
    void aTargetThatOnlyLacksTheTypeDoesNotDangle() {
        cloud.a("lb-1", "198.51.100.10");
        zone.cname("www", "lb-1.example.net");
        watch("{name: www.example.com, type: AAAA}");

        check().findsOnly("record-missing", "lb-1.example.net")
                .critical()
                .affects("www.example.com")
                .says("lb-1.example.net has no AAAA record");
    }

    @Test
    void aVendorAnswersNodataForADeletedSite() {
        cloud.set("*", "TXT", "none");
        zone.cname("docs", "d222.example.net");
        watch("docs.example.com");

        check().findsOnly("dangling-alias", "d222.example.net")
                .critical()
                .confirmed()
                .says(
                        "which has no address",
                        "answers NODATA for d222.example.net AAAA",
                        "restore d222.example.net with whoever hosts it");
    }

    @Test
    void aVendorsNameWithIpv6AloneDoesNotDangle() {
        cloud.set("db", "AAAA", "2001:db8::1");
        zone.cname("db", "db.example.net");
        watch("db.example.com");

        check().findsOnly("record-missing", "db.example.net")
                .says("db.example.net is another party's name")
                .doesNotSay("Add the A record");
    }

    @Test
    void withoutATraceAnEmptyTargetIsOnlyLikelyGone() {
        cloud.set("*", "TXT", "none");
        zone.cname("docs", "d222.example.net");
        watch("docs.example.com");
        blockTraces();

        check().findsOnly("dangling-alias", "d222.example.net").likely();
    }

    @Test
    void anOwnTargetWithOtherRecordsLacksOnlyTheType() {
        zone.cname("www", "app.example.com").set("app", "TXT", "there");
        watch("www.example.com");

        check().findsOnly("record-missing", "app.example.com");
    }

    @Test
    void anOnlineSignerDeniesTheTargetWithNodata() {
        sign(zone.cname("www", "gone.example.com").denyCompactly(), 20);
        watch("www.example.com");

        check().findsOnly("dangling-alias", "gone.example.com")
                .confirmed()
                .says("answers NODATA, with a signed proof that the name has no records", "which does not exist");
    }

    @Test
    void theBrokenLinkIsAVendors() {
        cloud.cname("site", "edge.example.net");
        zone.cname("www", "site.example.net");
        watch("www.example.com");

        check().findsOnly("dangling-alias", "edge.example.net")
                .says("Point the CNAME of www.example.com at a name that exists, or ask whoever runs site.example.net");
    }

    @Test
    void aDelegatedChallengeIsEmptyBetweenCertificates() {
        zone.cname("_acme-challenge.www", "www.acme.example.net");
        watch("{name: _acme-challenge.www.example.com, type: TXT}");

        check().findsOnly("dangling-alias", "www.acme.example.net")
                .likely()
                .says("Keep the CNAME")
                .doesNotSay("delete the CNAME");
    }

    @Test
    void aResolverIsGivenTheDeadOneOfTwoWeightedTargets() {
        zone.a("live", "198.51.100.10").cname("www", "gone.example.com");
        vpcVantage("prod", PROD).lookUp("www.example.com", "A");
        weigh(10);

        check().findsOnly("dangling-alias", "gone.example.com")
                .critical()
                .confirmed()
                .at("prod")
                .says("point the CNAME of www.example.com (weight 10, set green)")
                .doesNotSay("delete the CNAME");
    }

    @Test
    void aDeadWeightedTargetIsFoundThoughNoLookupMeetsIt() {
        zone.a("live", "198.51.100.10");
        weigh(10);

        check().findsOnly("dangling-alias", "gone.example.com")
                .critical()
                .affects("www.example.com")
                .says("The clients that are given this one fail");
    }

    @Test
    void aDeadTargetWithoutWeightIsANote() {
        zone.a("live", "198.51.100.10");
        weigh(0);

        check().alarmsOf().finds("dangling-alias", "gone.example.com").info().says("weight of 0");
    }

    @Test
    void aResolverThatStillHasADrainedTargetIsBehind() {
        zone.a("live", "198.51.100.10").cname("www", "gone.example.com");
        vpcVantage("prod", PROD).lookUp("www.example.com", "A");
        weigh(0);

        check().findsOnly("stale-cache", "www.example.com");
    }

    @Test
    void staysQuietWhileEveryWeightedTargetExists() {
        zone.a("live", "198.51.100.10").a("gone", "198.51.100.11");
        weigh(10);

        check().isQuiet();
    }

    @Test
    void aStandbyThatLeadsOnToADeletedNameIsAWarning() {
        zone.a("live", "198.51.100.10").cname("www", "live.example.com").cname("spare", "lb-2.example.net");
        aws(zone)
                .route(
                        "www.example.com",
                        "CNAME",
                        Choice.failover("PRIMARY", "live.example.com"),
                        Choice.failover("SECONDARY", "spare.example.com"));
        watch("www.example.com");

        check().findsOnly("dangling-alias", "lb-2.example.net")
                .warning()
                .says("(failover secondary, set SECONDARY) at a name that exists");
    }

    @Test
    void serversThatPickDifferentAliasesAreNotOutOfSync() {
        cloud.a("lb-1", "198.51.100.10");
        zone.alias("www", "lb-2.example.net");
        zone.servers().get(1).serve(zone.copy().alias("www", "lb-1.example.net"));
        aws(zone)
                .route(
                        "www.example.com",
                        "A",
                        Choice.weighted("blue", 1, "lb-1.example.net"),
                        Choice.weighted("green", 1, "lb-2.example.net"));
        watch("www.example.com");

        check().findsOnly("dangling-alias", "lb-2.example.net")
                .critical()
                .says("point the alias of www.example.com (weight 1, set green)");
    }

    @Test
    void answersThatFlipWithThePolicyAreNotTheResolversFault() {
        zone.a("live", "198.51.100.10").cname("www", "gone.example.com");
        Resolver unlucky = world.resolver();
        unlucky.lookUp("www.example.com", "A");
        vpcVantage("prod", PROD).caching(false).forward(".", unlucky, world.resolver());
        weigh(10);
        unwatch("www.example.com");
        watch("{name: www.example.com, from: vpc}");

        check().findsOnly("dangling-alias", "gone.example.com").critical();
    }

    /** The servers pick the live set from now on. */
    private void weigh(int green) {
        aws(zone.cname("www", "live.example.com"))
                .route(
                        "www.example.com",
                        "CNAME",
                        Choice.weighted("blue", 90, "live.example.com"),
                        Choice.weighted("green", green, "gone.example.com"));
        watch("www.example.com");
    }
}
