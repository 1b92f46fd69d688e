package dev.parallax.stories.causes;

import dev.parallax.simulator.dns.NameServer;
import dev.parallax.simulator.dns.Resolver;
import dev.parallax.simulator.dns.Zone;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SearchPathAbortTest extends Story {
    private final Zone office = world.domain("example.org");

    @BeforeEach
    void watchOneName() {
        world.domain("example.com").a("www", "198.51.100.10");
        publicVantage();
        watch("www.example.com");
    }

    @Test
    void muslGivesUpAtAnEmptyAnswer() {
        office.set("*", "MX", "10 mail.example.org");
        pods("glibc, musl");

        check().findsOnly("search-path-abort", "example.org")
                .critical()
                .confirmed()
                .scope("pods")
                .affects("www.example.com")
                .at("pods")
                .says(
                        "musl (Alpine) applications give up when search domain example.org gives NODATA",
                        "tries www.example.com.example.org");
    }

    @Test
    void staysQuietForStubsThatGoOn() {
        office.set("*", "MX", "10 mail.example.org");
        pods("glibc, go");

        check().isQuiet();
    }

    @Test
    void muslGivesUpAtAServerFailure() {
        office.servers().forEach(NameServer::refuse);
        pods("musl");

        check().findsOnly("search-path-abort", "example.org")
                .critical()
                .says("give up when search domain example.org gives SERVFAIL");
    }

    @Test
    void staysQuietWhenTheSearchDomainDeniesTheName() {
        pods("musl");

        check().isQuiet();
    }

    @Test
    void aClustersOwnSearchDomainIsNotToBeTakenOut() {
        Resolver broken = world.resolver();
        broken.fail();
        clusterVantage(world.resolver(PROD), "musl", POD_SEARCH, "options ndots:5")
                .forward("com.shop.svc.cluster.local", broken);

        check().finds("search-path-abort", "shop.svc.cluster.local")
                .says("www.example.com.shop.svc.cluster.local A`")
                .doesNotSay("out of the search list");
    }

    private void pods(String stubs) {
        clusterVantage(world.resolver(PROD), stubs, POD_SEARCH + " example.org", "options ndots:5");
    }
}
