package dev.parallax.stories.causes;

import dev.parallax.simulator.cloud.Route53StandIn.Choice;
import dev.parallax.simulator.dns.Zone;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class UnexpectedAnswerTest extends Story {
    private final Zone zone = world.domain("example.com").a("www", "198.51.100.10");

    @BeforeEach
    void lookFromBothSides() {
        publicVantage();
        vpcVantage("prod", PROD);
    }

    @Test
    void theZoneHoldsAnAddressOutsideTheExpectedRange() {
        aws(zone);
        watch("{name: www.example.com, expect: 203.0.113.0/25}");

        check().findsOnly("unexpected-answer", "www.example.com")
                .critical()
                .confirmed()
                .unscoped()
                .affects("www.example.com")
                .at("public", "prod")
                .says("resolves to 198.51.100.10, and 203.0.113.0/25 is expected", zone.id());
    }

    @Test
    void staysQuietWhenVantagesGetDifferentAddressesOfTheRange() {
        world.privateZone("example.com", PROD).a("www", "198.51.100.77");
        watch("{name: www.example.com, expect: 198.51.100.0/24}");

        check().isQuiet();
    }

    @Test
    void staysQuietWhenServersGiveDifferentAnswersAndNothingIsExpected() {
        Zone weighted = zone.copy().a("www", "198.51.100.11");
        zone.servers().get(1).serve(weighted);
        zone.a("www", "198.51.100.10");
        watch("www.example.com");

        check().isQuiet();
    }

    @Test
    void oneStrayAddressIsEnough() {
        zone.a("www", "198.51.100.10", "203.0.113.9");
        watch("{name: www.example.com, expect: 198.51.100.0/24}");

        check().findsOnly("unexpected-answer", "www.example.com")
                .critical()
                .says("and 203.0.113.9, and 198.51.100.0/24 is expected");
    }

    @Test
    void aCnameLeadsToTheWrongCdn() {
        world.domain("example.net").a("old", "198.51.100.20").a("new", "198.51.100.21");
        zone.cname("shop", "old.example.net");
        watch("{name: shop.example.com, expect: new.example.net}");

        check().findsOnly("unexpected-answer", "shop.example.com")
                .critical()
                .says("resolves to CNAME old.example.net, then 198.51.100.20, and new.example.net is expected");
    }

    @Test
    void aMailRecordNamesAnotherHost() {
        zone.set("@", "MX", "10 old.example.net");
        watch("{name: example.com, type: MX, expect: mail.example.net}");

        check().findsOnly("unexpected-answer", "example.com")
                .critical()
                .says("resolves to 10 old.example.net, and mail.example.net is expected");
    }

    @Test
    void onlyThePrivateZoneIsWrong() {
        Zone inside = world.privateZone("example.com", PROD).a("www", "10.9.0.1");
        aws(zone, inside);
        watch(
                "{name: www.example.com, from: vpc, expect: 10.0.0.0/16}",
                "{name: www.example.com, from: public, expect: 198.51.100.10}");

        check().findsOnly("unexpected-answer", "www.example.com")
                .critical()
                .scope(inside.id())
                .at("prod")
                .says("(" + inside.id() + ") has www.example.com A 10.9.0.1");
    }

    @Test
    void staysQuietWhenTheExpectedNameIsAnAliasesTarget() {
        aws(aliasToBalancer());
        watch("{name: shop.example.com, expect: lb.example.net}");

        check().isQuiet();
    }

    @Test
    void withoutAListingAnExpectedNameMayBeAnAliasesTarget() {
        aliasToBalancer();
        watch("{name: shop.example.com, expect: lb.example.net}");

        check().findsOnly("unexpected-answer", "shop.example.com").likely().says("An alias, or a flattened CNAME");
    }

    @Test
    void anAliasOfAnotherTargetIsWrong() {
        aws(aliasToBalancer());
        watch("{name: shop.example.com, expect: new.example.net}");

        check().findsOnly("unexpected-answer", "shop.example.com").confirmed().says("keep it an alias");
    }

    @Test
    void anAliasesAddressesMayHaveMovedOn() {
        aws(aliasToBalancer());
        watch("{name: shop.example.com, expect: 198.51.100.19}");

        check().findsOnly("unexpected-answer", "shop.example.com")
                .likely()
                .says("put that name, and not its addresses")
                .doesNotSay("correct the A record");
    }

    @Test
    void oneWeightedSetIsWrongAndNoCacheIsToBlame() {
        zone.a("www", "203.0.113.9");
        vpcVantage("staging", STAGING).lookUp("www.example.com", "A");
        aws(zone.a("www", "198.51.100.10"))
                .route(
                        "www.example.com",
                        "A",
                        Choice.weighted("blue", 9, "198.51.100.10"),
                        Choice.weighted("green", 1, "203.0.113.9"));
        watch("{name: www.example.com, expect: 198.51.100.0/24}");

        check().findsOnly("unexpected-answer", "www.example.com")
                .at("staging")
                .says("203.0.113.9 (weight 1, set green)");
    }

    private Zone aliasToBalancer() {
        world.domain("example.net").a("lb", "198.51.100.20");
        return zone.alias("shop", "lb.example.net");
    }
}
