package dev.parallax.stories.causes;

import dev.parallax.simulator.dns.NameServer;
import dev.parallax.simulator.dns.Zone;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class GlueMismatchTest extends Story {
    private final NameServer ns1 = world.nameServer("ns1.example.com");
    private final NameServer ns2 = world.nameServer("ns2.example.com");
    private final Zone zone =
            world.delegate(world.zone("example.com", ns1, ns2)).a("www", "198.51.100.10");
    private final Zone com = world.registry("com");

    @BeforeEach
    void watchOneName() {
        publicVantage();
        watch("www.example.com");
    }

    @Test
    void aServerMovedAndItsGlueDidNot() {
        String old = world.deadAddress();
        com.a("ns2.example", old);
        impatient();

        check().findsOnly("glue-mismatch", "example.com")
                .warning()
                .confirmed()
                .unscoped()
                .says("For ns2.example.com, the com registry gives " + old + ", and the zone gives")
                .fixLists(List.of(ns2.address()));
    }

    @Test
    void staysQuietWhenTheGlueIsRight() {
        declare(zone);

        check().isQuiet();
    }

    @Test
    void theOldAddressNowBelongsToAStranger() {
        com.a("ns2.example", strangers()[0].address());

        check().findsOnly("glue-mismatch", "example.com").warning().fixLists(List.of(ns2.address()));
    }

    @Test
    void withoutAnyGlueTheZoneCannotBeReached() {
        com.remove("ns1.example").remove("ns2.example");

        check().findsOnly("glue-mismatch", "example.com")
                .critical()
                .affects("www.example.com")
                .says(
                        "For ns1.example.com, the com registry gives no address",
                        "For ns2.example.com, the com registry gives no address");
    }

    @Test
    void keepsGlueThatWorksWhenTheZonesAddressIsWrong() {
        zone.a("ns2", strangers()[0].address());

        check().findsOnly("glue-mismatch", "example.com")
                .warning()
                .says("set the address of ns2.example.com to " + ns2.address())
                .doesNotSay("At the registrar");
    }
}
