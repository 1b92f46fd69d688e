package dev.parallax.stories.causes;

import dev.parallax.simulator.dns.Resolver;
import dev.parallax.simulator.dns.Zone;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AaaaLookupFailsTest extends Story {
    @BeforeEach
    void watchOneName() {
        world.domain("example.com").a("www", "198.51.100.10");
        publicVantage();
        watch("www.example.com");
    }

    @ParameterizedTest
    @ValueSource(strings = {"NXDOMAIN", "SERVFAIL"})
    void muslDiscardsTheAddressThatItGot(String rcode) {
        clusterVantage(world.resolver(PROD), "glibc, musl").failAaaa(rcode);

        check().findsOnly("aaaa-lookup-fails", "pods")
                .critical()
                .unscoped()
                .affects("www.example.com")
                .at("pods")
                .says(
                        "AAAA queries get " + rcode + " for names that have an A record",
                        "musl (Alpine) applications cannot resolve them");
    }

    @Test
    void staysQuietForStubsThatUseIt() {
        clusterVantage(world.resolver(PROD), "glibc, go").failAaaa("NXDOMAIN");

        check().isQuiet();
    }

    @Test
    void staysQuietWhenTheNameMerelyHasNoIpv6Address() {
        clusterVantage(world.resolver(PROD), "musl");

        check().isQuiet();
    }

    @Test
    void aDenialFromBeforeTheNameWasMadeIsNotBlamedOnTheResolver() {
        Zone young = world.domain("example.net");
        Resolver old = world.resolver();
        old.lookUp("new.example.net", "AAAA");
        young.a("new", "198.51.100.11");
        // The cluster's own cache has the address from another upstream than the one that it asks now.
        Resolver pods = clusterVantage(world.resolver(PROD), "musl");
        pods.lookUp("new.example.net", "A");
        pods.forward("example.net", old);
        watch("new.example.net");

        check().findsOnly("aaaa-lookup-fails", "pods")
                .likely()
                .says("If the name is new, it is a cached one")
                .doesNotSay("template");
    }
}
