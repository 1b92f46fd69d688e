package dev.parallax.stories.causes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.simulator.cloud.ApiStandIn;
import dev.parallax.simulator.dns.Zone;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DomainExpiringTest extends CloudStory {
    private final Zone zone = world.domain("example.com").a("www", "198.51.100.10");

    @BeforeEach
    void watchTheSite() {
        publicVantage();
        watch("www.example.com");
    }

    @Test
    void thirteenDaysAreLeft() {
        register("example.com", 13, "active");

        check().findsOnly("domain-expiring", "example.com")
                .warning()
                .affects("www.example.com")
                .says("ends on "
                        + clock.instant().plus(Duration.ofDays(13)).toString().substring(0, 10));
    }

    @Test
    void staysQuietWithFifteen() {
        register("example.com", 15, "active");

        check().isQuiet();
    }

    @Test
    void asksForNoDomainButTheUsersOwn() {
        world.domain("example.net").a("edge", "198.51.100.20");
        world.domain("cloudfront.net").a("d111", "198.51.100.21");
        world.privateZone("example.org", PROD).a("db", "10.0.0.5");
        zone.cname("shop", "edge.example.net");
        vpcVantage("prod", PROD);
        watch("shop.example.com", "d111.cloudfront.net", "{name: db.example.org, from: vpc}");
        register("example.com", 200, "active");
        register("example.net", 3, "active");

        check().isQuiet();
        assertThat(registry.calls()).extracting(ApiStandIn.Seen::action).containsExactly("example.com");
    }

    @Test
    void staysQuietWhenTheRegistrarHasRenewedIt() {
        register("example.com", 5, "active");
        registry.paidUntil("example.com", clock.instant().plus(Duration.ofDays(370)));

        check().isQuiet();
    }

    @Test
    void aRegistryThatGivesNoDateIsABlindSpot() {
        register("example.com", 200, "active");
        registry.refuse("example.com", new ApiStandIn.Response(200, "{\"status\": [\"active\"]}"));

        check().cannotSee("rdap/expiry").alarmsOf();
    }
}
