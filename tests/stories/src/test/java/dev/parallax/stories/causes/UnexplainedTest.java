package dev.parallax.stories.causes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.simulator.dns.NameServer;
import dev.parallax.simulator.dns.Zone;
import java.util.List;
import org.junit.jupiter.api.Test;

class UnexplainedTest extends Story {
    private final Zone zone = world.domain("example.com").a("www", "198.51.100.10");

    @Test
    void aNameFailsAndNoTraceCanSayWhy() {
        publicVantage();
        watch("www.example.com", "www.example.net");
        world.domain("example.net").a("www", "198.51.100.11");
        zone.servers().forEach(NameServer::refuse);
        blockTraces();

        check().cannotSee("trace")
                .findsOnly("unexplained", "www.example.com")
                .critical()
                .unscoped()
                .affects("www.example.com")
                .at("public")
                .says("answers SERVFAIL for www.example.com");
    }

    @Test
    void rulesOutOnlyWhatItCouldCheck() {
        publicVantage();
        watch("www.example.com", "www.example.net");
        world.domain("example.net").a("www", "198.51.100.11");
        zone.servers().forEach(NameServer::refuse);
        blockTraces();

        List<String> evidence =
                check().findsOnly("unexplained", "www.example.com").finding().evidence();

        assertThat(evidence)
                .filteredOn(line -> line.startsWith("Ruled out"))
                .singleElement()
                .asString()
                .contains("resolver-unreachable", "resolver-refuses")
                .doesNotContain("lame-delegation", "domain-suspended", "record-in-wrong-zone", "dnssec-ds-mismatch");
        assertThat(evidence)
                .anyMatch(line -> line.matches("Not checked, for lack of a trace: .*lame-delegation.*"))
                .contains("Not checked, for lack of a registration record: domain-suspended.")
                .noneMatch(line ->
                        line.matches(".*(controller-|service-|cluster-dns|vpc-dns|search-path|vantage-silent).*"));
    }

    @Test
    void staysQuietWhenNothingFailsHoweverLittleIsSeen() {
        publicVantage();
        watch("www.example.com");
        aws(zone).denyAccess(true);
        blockTraces();

        check().cannotSee("trace").cannotSee("aws").alarmsOf();
    }
}
