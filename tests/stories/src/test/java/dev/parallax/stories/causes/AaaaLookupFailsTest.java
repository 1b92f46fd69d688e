package dev.parallax.stories.causes;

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
}
