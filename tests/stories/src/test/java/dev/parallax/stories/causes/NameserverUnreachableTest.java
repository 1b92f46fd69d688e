package dev.parallax.stories.causes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.incident.Finding;
import dev.parallax.core.incident.Severity;
import dev.parallax.simulator.dns.NameServer;
import dev.parallax.simulator.dns.Zone;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class NameserverUnreachableTest extends Story {
    private final Zone zone = world.domain("example.com").a("www", "198.51.100.10");

    @BeforeEach
    void watchFromTwoPlaces() {
        publicVantage();
        vpcVantage("prod", PROD);
        watch("www.example.com");
        impatient();
    }

    @Test
    void everyServerIsSilent() {
        zone.servers().forEach(NameServer::goSilent);

        check().findsOnly("nameserver-unreachable", "example.com")
                .critical()
                .unscoped()
                .affects("www.example.com")
                .at("public", "prod")
                .says(zone.hosts().get(0), zone.servers().get(1).address());
    }

    @Test
    void oneSilentServerIsAWarning() {
        zone.servers().get(1).goSilent();

        check().findsOnly("nameserver-unreachable", "example.com")
                .warning()
                .says(zone.hosts().get(1));
    }

    @Test
    void staysQuietWhenAServerLosesOnePacket() {
        zone.servers().get(1).dropNext(1);

        check().isQuiet();
    }

    @Test
    void silentServersThatShouldNotBeListedAreTheRegistrarsFault() {
        NameServer[] gone = strangers();
        Stream.of(gone).forEach(NameServer::goSilent);
        world.delegate("example.com", gone);
        declare(zone);

        check().findsOnly("registrar-ns-mismatch", "example.com").critical();
    }

    @Test
    void serversThatOnlyTheProbeCannotReachAreNotCritical() {
        zone.servers().forEach(NameServer::blockDirectQueries);

        assertThat(check().report().findings()).extracting(Finding::severity).doesNotContain(Severity.CRITICAL);
    }
}
