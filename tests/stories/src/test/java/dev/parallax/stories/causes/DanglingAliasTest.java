package dev.parallax.stories.causes;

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

        check().findsOnly("dangling-alias", "lb-1.example.net").affects("a.apps.example.com", "b.apps.example.com");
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
}
