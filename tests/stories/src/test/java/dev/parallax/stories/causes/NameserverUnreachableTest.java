package dev.parallax.stories.causes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import dev.parallax.core.incident.Finding;
import dev.parallax.core.incident.Severity;
import dev.parallax.simulator.dns.NameServer;
import dev.parallax.simulator.dns.Zone;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class NameserverUnreachableTest extends Story {
    private static final String PRIVATE = "10.0.0.53";

    private final Zone zone = world.domain("example.com").a("www", "198.51.100.10");

    @BeforeEach
    void watchFromTwoPlaces() {
        publicVantage();
        vpcVantage("prod", PROD);
        watch("www.example.com");
        impatient();
    }

    @Test
    void noServerReplies() {
        zone.servers().forEach(NameServer::stopReplying);

        check().findsOnly("nameserver-unreachable", "example.com")
                .critical()
                .unscoped()
                .affects("www.example.com")
                .at("public", "prod")
                .says(
                        String.join(" and ", zone.hosts()) + " gives no reply",
                        zone.servers().get(1).address() + ") runs");
    }

    @Test
    void oneUnreachableServerIsAWarning() {
        zone.servers().get(1).stopReplying();

        check().findsOnly("nameserver-unreachable", "example.com")
                .warning()
                .says("Name server " + zone.hosts().get(1) + " of example.com does not answer");
    }

    @Test
    void staysQuietWhenAServerLosesOnePacket() {
        zone.servers().get(1).dropNext(1);

        check().isQuiet();
    }

    @Test
    void unreachableServersThatShouldNotBeListedAreTheRegistrarsFault() {
        NameServer[] gone = strangers();
        Stream.of(gone).forEach(NameServer::stopReplying);
        world.delegate("example.com", gone);
        declare(zone);

        check().findsOnly("registrar-ns-mismatch", "example.com").critical();
    }

    @Test
    void serversThatOnlyTheProbeCannotReachAreNotCritical() {
        zone.servers().forEach(NameServer::blockDirectQueries);

        assertThat(check().report().findings()).extracting(Finding::severity).doesNotContain(Severity.CRITICAL);
    }

    @Test
    void staysQuietWhenAnApplianceDropsAllButAddresses() {
        NameServer appliance = world.nameServer("lb1.example.com");
        world.delegate(world.zone("gslb.example.com", appliance)).a("app", "198.51.100.20");
        appliance.dropAllButAddresses();
        watch("app.gslb.example.com");

        check().isQuiet();
    }

    @Test
    void saysThatAPrivateAddressCannotBeReachedFromOutside() {
        zone.servers().get(1).stopReplying();
        world.parentOf(zone.hosts().get(1)).a(zone.hosts().get(1) + ".", PRIVATE);

        check().findsOnly("nameserver-unreachable", "example.com")
                .warning()
                .likely()
                .says(PRIVATE + " is a private address");
    }

    /** Keeps queries for the private address inside the world. */
    @Override
    protected Path configurationFile() {
        return write(
                "parallax.yaml",
                contentOf(super.configurationFile().toFile())
                        .replace(
                                "  redirects:",
                                "  redirects:\n    %s: '%s'"
                                        .formatted(
                                                PRIVATE, zone.servers().get(1).socket())));
    }
}
