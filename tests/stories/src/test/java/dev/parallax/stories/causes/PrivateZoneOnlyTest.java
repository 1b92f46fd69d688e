package dev.parallax.stories.causes;

import dev.parallax.simulator.dns.Resolver;
import dev.parallax.simulator.dns.Zone;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PrivateZoneOnlyTest extends Story {
    private final Zone outside = world.domain("example.com");
    private final Zone inside =
            world.privateZone("corp.example.com", PROD).a("db", "10.0.0.5").a("wiki", "10.0.0.6");

    @BeforeEach
    void lookFromBothSides() {
        publicVantage();
        vpcVantage("prod", PROD);
    }

    @Test
    void namesMeantForEveryoneAreOnlyInThePrivateZone() {
        aws(outside, inside);
        watch("db.corp.example.com", "wiki.corp.example.com");

        check().findsOnly("private-zone-only", "corp.example.com")
                .critical()
                .confirmed()
                .scope(inside.id())
                .affects("db.corp.example.com", "wiki.corp.example.com")
                .at("public")
                .says(
                        "(" + inside.id() + ") has db.corp.example.com A",
                        "answers NXDOMAIN for db.corp.example.com A",
                        "(" + outside.id() + "), with an address that is reachable from outside");
    }

    @Test
    void staysQuietWhenTheSplitViewIsIntended() {
        aws(outside, inside);
        watch("{name: db.corp.example.com, from: vpc}");

        check().isQuiet();
    }

    @Test
    void staysQuietWhenEachSideHasItsOwnAnswer() {
        aws(outside.a("db.corp", "198.51.100.5"), inside);
        watch(
                "{name: db.corp.example.com, from: vpc, expect: 10.0.0.0/16}",
                "{name: db.corp.example.com, from: public, expect: 198.51.100.0/24}");

        check().isQuiet();
    }

    @Test
    void withoutAProviderTheZoneIsKnownByItsSoaAndScopedByItsNetwork() {
        watch("db.corp.example.com");

        check().findsOnly("private-zone-only", "corp.example.com")
                .critical()
                .scope(PROD)
                .at("public");
    }

    @Test
    void aPrivateTwinOfThePublicZoneIsToldApartByItsPrimary() {
        world.privateZone("example.com", PROD).a("admin", "10.0.0.7");
        watch("admin.example.com");

        check().findsOnly("private-zone-only", "example.com")
                .critical()
                .scope(PROD)
                .at("public");
    }

    @Test
    void aDeniedProviderStillLeavesTheCause() {
        aws(outside, inside).denyAccess(true);
        watch("db.corp.example.com");

        check().cannotSee("aws")
                .findsOnly("private-zone-only", "corp.example.com")
                .critical();
    }

    @Test
    void aPublicCnameLeadsIntoThePrivateZone() {
        aws(outside.cname("app", "db.corp.example.com"), inside);
        watch("app.example.com");

        check().findsOnly("private-zone-only", "corp.example.com")
                .critical()
                .scope(inside.id())
                .affects("app.example.com")
                .at("public")
                .says("has db.corp.example.com A 10.0.0.5");
    }

    @Test
    void aPublicCnameIntoThePrivateZoneIsFineForInsiders() {
        aws(outside.cname("app", "db.corp.example.com"), inside);
        watch("{name: app.example.com, from: vpc}");

        check().isQuiet();
    }

    @Test
    void aPrivateZoneUnderADomainThatNobodyRegistered() {
        Zone madeUp = world.privateZone("example.org", PROD).a("db", "10.0.0.5");
        aws(madeUp);
        watch("db.example.org");

        check().findsOnly("private-zone-only", "example.org").critical().scope(madeUp.id());
    }

    @Test
    void aCachedDenialOutsideIsNotThisCause() {
        Resolver slow = world.resolver();
        vantage("name: isp, kind: public", slow);
        slow.lookUp("db.corp.example.com", "A");
        aws(outside.a("db.corp", "198.51.100.5"), inside);
        watch("db.corp.example.com");

        check().findsOnly("negative-cache", "db.corp.example.com").at("isp");
    }

    @Test
    void anAcmeChallengeWentToThePrivateZone() {
        aws(outside, inside.set("_acme-challenge", "TXT", "token"));
        watch("{name: _acme-challenge.corp.example.com, type: TXT}");

        check().findsOnly("private-zone-only", "corp.example.com")
                .says("make the ACME client write its challenge to hosted zone example.com")
                .doesNotSay("an address", "+trace");
    }

    @Test
    void anInsideSuffixCannotBePublished() {
        aws(world.privateZone("prod.internal", PROD).a("cache", "10.0.0.8"));
        watch("{name: cache.prod.internal, from: [public, vpc]}");

        check().findsOnly("private-zone-only", "prod.internal").says("No public zone can hold cache.prod.internal");
    }

    @Test
    void aPublicRecordAboveADelegationIsInTheWrongZone() {
        aws(outside.a("db.corp", "198.51.100.5"), inside, world.domain("corp.example.com"));
        watch("db.corp.example.com");

        check().findsOnly("record-in-wrong-zone", "db.corp.example.com").at("public");
    }
}
