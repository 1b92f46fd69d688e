package dev.parallax.stories.causes;

import dev.parallax.simulator.dns.Zone;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DnssecSignatureExpiringTest extends Story {
    private final Zone zone = world.domain("example.com").a("www", "198.51.100.10");

    @BeforeEach
    void watchOneName() {
        publicVantage().validating(true);
        watch("www.example.com");
    }

    @Test
    void twoDaysOfThirtyAreLeft() {
        sign(zone, 2);

        check().findsOnly("dnssec-signature-expiring", "example.com")
                .warning()
                .unscoped()
                .says("expire at "
                        + clock.instant().plus(Duration.ofDays(2)).toString().substring(0, 10));
    }

    @Test
    void staysQuietWithFourDaysOfThirtyLeft() {
        sign(zone, 4);

        check().isQuiet();
    }

    @Test
    void staysQuietWhenSignaturesAreShortLivedByDesign() {
        world.publishDs(zone.sign(
                clock.instant().minus(Duration.ofHours(1)), clock.instant().plus(Duration.ofHours(1))));

        check().isQuiet();
    }

    @Test
    void aCdnsSignaturesPageNobody() {
        sign(world.domain("example.net").a("edge", "198.51.100.11"), 2);
        zone.remove("www").cname("www", "edge.example.net");

        check().findsOnly("dnssec-signature-expiring", "example.net").info();
    }
}
