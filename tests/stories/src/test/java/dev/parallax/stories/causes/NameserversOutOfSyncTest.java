package dev.parallax.stories.causes;

import dev.parallax.simulator.dns.NameServer;
import dev.parallax.simulator.dns.Zone;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class NameserversOutOfSyncTest extends Story {
    private final Zone zone = world.domain("example.com").a("www", "198.51.100.10");
    private final NameServer first = zone.servers().get(0);
    private final NameServer second = zone.servers().get(1);

    @BeforeEach
    void lookFromOutside() {
        publicVantage();
    }

    @Test
    void theServerThatTheResolverAsksNeverGotANewName() {
        first.serve(zone.copy());
        zone.a("new", "198.51.100.11");
        watch("www.example.com", "new.example.com");

        check().findsOnly("nameservers-out-of-sync", "example.com")
                .critical()
                .unscoped()
                .affects("new.example.com")
                .at("public")
                .says("(on " + first.host() + ") answers NXDOMAIN", "(on " + second.host() + ") answers 198.51.100.11");
    }

    @Test
    void isCriticalEvenIfOurResolversHappenToAskTheOtherServer() {
        second.serve(zone.copy());
        zone.a("new", "198.51.100.11");
        watch("new.example.com");

        check().findsOnly("nameservers-out-of-sync", "example.com")
                .critical()
                .says("(on " + second.host() + ") answers NXDOMAIN");
    }

    @Test
    void aSecondaryWithAnOlderSerialGivesAnOlderAnswer() {
        second.serve(zone.copy());
        zone.a("www", "198.51.100.11");
        watch("www.example.com");

        check().findsOnly("nameservers-out-of-sync", "example.com")
                .warning()
                .likely()
                .says(
                        "while a transfer is under way",
                        "(on " + first.host() + ") answers 198.51.100.11",
                        "(on " + second.host() + ") answers 198.51.100.10",
                        "Serial 3 (primary " + first.host() + ") is on " + second.host());
    }

    @Test
    void staysQuietWhenOnlyTheSerialsDiffer() {
        second.serve(zone.copy());
        zone.a("unwatched", "198.51.100.11");
        watch("www.example.com");

        check().isQuiet();
    }

    @Test
    void staysQuietWhenTwoProvidersGiveTheirOwnAnswers() {
        NameServer other = world.nameServer("ns1.secondary.example");
        String[] hosts = {first.host(), second.host(), other.host()};
        world.zone("example.com", other)
                .a("www", "198.51.100.20")
                .set("@", "NS", hosts)
                .set("@", "TXT", "other");
        zone.set("@", "NS", hosts);
        world.delegate("example.com", first, second, other);
        watch("www.example.com");

        check().isQuiet();
    }

    @Test
    void oneOfTheParentsServersLacksADelegation() {
        first.serve(zone.copy());
        world.domain("k8s.example.com").a("api", "198.51.100.11");
        watch("api.k8s.example.com");

        check().findsOnly("nameservers-out-of-sync", "example.com")
                .critical()
                .says("delegation of k8s.example.com is missing on " + first.host());
    }

    @Test
    void aParentThatHoldsNoWatchedNameHalfDeniesTheWayToOne() {
        second.serve(zone.copy());
        world.delegate(world.zone("k8s.example.com").a("api", "198.51.100.12"));
        watch("api.k8s.example.com");

        check().findsOnly("nameservers-out-of-sync", "example.com")
                .critical()
                .says("delegation of k8s.example.com is missing on " + second.host());
    }

    @Test
    void aProvidersOwnServersHaveNoSerialToRaise() {
        second.serve(zone.copy());
        aws(zone.a("new", "198.51.100.11"));
        watch("new.example.com");

        check().findsOnly("nameservers-out-of-sync", "example.com")
                .says("all one provider's servers")
                .doesNotSay("raise the serial");
    }
}
