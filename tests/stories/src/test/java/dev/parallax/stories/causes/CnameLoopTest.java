package dev.parallax.stories.causes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.incident.Finding;
import dev.parallax.simulator.dns.Resolver;
import dev.parallax.simulator.dns.Zone;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CnameLoopTest extends Story {
    private final Zone zone = world.domain("example.com");

    @BeforeEach
    void watchOneName() {
        publicVantage();
        watch("a.example.com");
    }

    @Test
    void twoZonesPointAtEachOther() {
        zone.cname("a", "b.example.net");
        world.domain("example.net").cname("b", "a.example.com");

        check().findsOnly("cname-loop", "a.example.com")
                .critical()
                .confirmed()
                .unscoped()
                .affects("a.example.com")
                .at("public")
                .says("a.example.com -> b.example.net -> a.example.com");
    }

    @Test
    void staysQuietWhenALongChainEnds() {
        zone.cname("a", "b.example.com").cname("b", "c.example.net").a("e", "198.51.100.10");
        world.domain("example.net").cname("c", "d.example.net").cname("d", "e.example.com");

        check().isQuiet();
    }

    @Test
    void aWildcardCatchesItsOwnTarget() {
        zone.cname("*", "lb.example.com");

        check().findsOnly("cname-loop", "lb.example.com").critical().affects("a.example.com");
    }

    @Test
    void namesThatEnterOneLoopAtDifferentPlacesShareAFinding() {
        zone.cname("a", "b.example.com").cname("b", "a.example.com");
        watch("b.example.com");

        check().findsOnly("cname-loop", "a.example.com").affects("a.example.com", "b.example.com");
    }

    @Test
    void aLoopInAPrivateZone() {
        Zone inside = world.privateZone("corp.example.com", PROD)
                .cname("x", "y.corp.example.com")
                .cname("y", "x.corp.example.com");
        vpcVantage("prod", PROD);
        aws(zone.a("a", "198.51.100.10"), inside);
        watch("{name: x.corp.example.com, from: vpc}");

        check().findsOnly("cname-loop", "x.corp.example.com")
                .critical()
                .scope(inside.id())
                .at("prod")
                .says("x.corp.example.com CNAME` from prod")
                .doesNotSay("+trace");
    }

    @Test
    void theWildcardThatClosesTheLoopIsNamed() {
        aws(zone.cname("*", "lb.example.com"));

        check().findsOnly("cname-loop", "lb.example.com").says("gets its CNAME from the wildcard *.example.com");
    }

    @Test
    void aCnameThatWasTurnedRoundLoopsOnlyInACache() {
        zone.cname("a", "b.example.com").a("b", "198.51.100.10");
        Resolver behind = vpcVantage("prod", PROD);
        zone.ttl(Duration.ofHours(1)).cname("a", "b.example.com");
        behind.lookUp("a.example.com", "A");
        zone.remove("a").remove("b").a("a", "198.51.100.10").cname("b", "a.example.com");
        clock.advance(Duration.ofMinutes(2));

        assertThat(check().report().findings())
                .extracting(Finding::cause)
                .isNotEmpty()
                .doesNotContain("cname-loop");
    }
}
