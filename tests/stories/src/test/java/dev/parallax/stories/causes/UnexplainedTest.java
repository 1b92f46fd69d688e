package dev.parallax.stories.causes;

import dev.parallax.simulator.dns.NameServer;
import dev.parallax.simulator.dns.Zone;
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
    void staysQuietWhenNothingFailsHoweverLittleIsSeen() {
        publicVantage();
        watch("www.example.com");
        aws(zone).denyAccess(true);
        blockTraces();

        check().cannotSee("trace").cannotSee("aws").alarmsOf();
    }
}
