package dev.parallax.stories.causes;

import dev.parallax.simulator.dns.Resolver;
import dev.parallax.simulator.dns.Zone;
import org.junit.jupiter.api.Test;

/** With no vantage configured, the machine's resolver may still see private zones. */
class ThisMachineInsideTest extends Story {
    private final Zone outside = world.domain("example.com").a("www", "198.51.100.10");
    private final Zone inside = world.privateZone("example.com", PROD).a("db", "10.0.0.5");
    private final Resolver vpn = world.resolver(PROD);

    @Test
    void aPrivateZoneHidesAPublicNameOnTheVpn() {
        watch("www.example.com");

        checkFromThisMachine(vpn)
                .findsOnly("private-zone-shadows-public", "example.com")
                .likely()
                .says("inside a network or on its VPN");
    }

    @Test
    void theOnlyListedZoneWithThatSoaIsNamed() {
        aws(outside, inside);
        watch("www.example.com");

        checkFromThisMachine(vpn)
                .findsOnly("private-zone-shadows-public", "example.com")
                .scope(inside.id());
    }

    @Test
    void staysQuietWhenAPrivateNameResolves() {
        watch("db.example.com");

        checkFromThisMachine(vpn).isQuiet();
    }

    @Test
    void anInsideAnswerIsNoStaleCache() {
        inside.a("www", "10.0.0.10");
        watch("{name: www.example.com, expect: 198.51.100.10}");

        checkFromThisMachine(vpn)
                .findsOnly("unexpected-answer", "www.example.com")
                .says("private zone example.com");
    }

    @Test
    void aPreviousHostIsNoVpn() {
        Zone current = world.domain("example.org").a("api", "198.51.100.11");
        world.delegate(world.zone("example.org", strangers()));
        Resolver home = world.resolver();
        home.lookUp("api.example.org", "A");
        world.delegate(current);
        watch("api.example.org");

        checkFromThisMachine(home).findsOnly("negative-cache", "api.example.org");
    }
}
