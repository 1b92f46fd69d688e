package dev.parallax.stories.causes;

import dev.parallax.simulator.dns.Zone;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SearchPathHijackTest extends Story {
    private final Zone office = world.domain("example.org").a("*", "203.0.113.9");

    @BeforeEach
    void makeAName() {
        world.domain("example.com").a("www", "198.51.100.10");
        publicVantage();
    }

    @Test
    void aWildcardUnderTheNodesDomainAnswersFirst() {
        pods("options ndots:5");
        watch("www.example.com");

        check().findsOnly("search-path-hijack", "example.org")
                .critical()
                .confirmed()
                .scope("pods")
                .affects("www.example.com")
                .at("pods")
                .says(
                        "resolv.conf has ndots:5",
                        "tries www.example.com.cluster.local: A gets NXDOMAIN",
                        "tries www.example.com.example.org: A gets 203.0.113.9",
                        "never gets to www.example.com: A gets 198.51.100.10");
    }

    @Test
    void staysQuietWithoutTheWildcard() {
        office.remove("*");
        pods("options ndots:5");
        watch("www.example.com");

        check().isQuiet();
    }

    @Test
    void staysQuietWhenTheNameIsTriedFirst() {
        pods("options ndots:2");
        watch("www.example.com");

        check().isQuiet();
    }

    @Test
    void staysQuietForANameWithAFinalDot() {
        pods("options ndots:5");
        watch("www.example.com.");

        check().isQuiet();
    }

    @Test
    void staysQuietForShortNamesThatTheSearchListIsMeantFor() {
        pods("options ndots:5");
        watch("api", "{name: api.shop, from: cluster}");

        check().isQuiet();
    }

    @Test
    void aWildcardThatGivesAnExpectedAddressDoesNoHarm() {
        pods("options ndots:5");
        watch("{name: www.example.com, expect: [198.51.100.10, 203.0.113.9]}");

        check().alarmsOf().finds("search-path-hijack", "example.org").info();
    }

    @Test
    void aRecordOfThatVeryNameMayBeMeant() {
        office.remove("*").a("www.example.com", "10.0.0.9");
        pods("options ndots:5");
        watch("www.example.com");

        check().findsOnly("search-path-hijack", "example.org")
                .warning()
                .likely()
                .says("If applications are meant to get it", "set ndots to 2");
    }

    private void pods(String options) {
        clusterVantage(world.resolver(PROD), "glibc", POD_SEARCH + " example.org", options);
    }
}
