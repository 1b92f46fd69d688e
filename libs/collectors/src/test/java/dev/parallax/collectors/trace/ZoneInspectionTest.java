package dev.parallax.collectors.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.fact.Delegation;
import dev.parallax.core.fact.Nameserver;
import dev.parallax.core.fact.Trace;
import dev.parallax.simulator.dns.NameServer;
import dev.parallax.simulator.dns.Zone;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** What a trace reports of a zone's delegation and servers. */
class ZoneInspectionTest extends TracerFixture {
    @Test
    void findsServersThatHaveNoGlue() {
        Zone zone = world.domain("example.com").a("www", ADDRESS);

        assertThat(said(trace("www.example.com"))).containsExactly(ADDRESS);

        Delegation cut = delegation("example.com");
        assertThat(cut.ttl()).isEqualTo(Duration.ofDays(2).toSeconds());
        assertThat(cut.servers()).hasSize(2).allMatch(server -> server.glue().isEmpty() && server.serves());
        Nameserver.Contact first = cut.servers().get(0).contacts().get(0);
        assertThat(first.address()).isEqualTo(zone.servers().get(0).address());
        assertThat(first.nsRecords()).map(Name::text).isEqualTo(zone.hosts());
    }

    @Test
    void findsServersWhoseOwnZoneHasNoGlueEither() {
        world.domain("example.net");
        world.delegate(world.zone("example.com", world.nameServer("ns.example.net")))
                .a("www", ADDRESS);

        assertThat(said(trace("www.example.com"))).containsExactly(ADDRESS);
    }

    @Test
    void asksBothTheGlueAndTheAddressThatTheZoneGives() {
        NameServer old = world.nameServer("ns.example.com");
        NameServer moved = world.nameServer("ns.example.com");
        Zone zone = world.delegate(world.zone("example.com", old)).a("ns", moved.address());
        moved.serve(zone);

        trace("example.com");

        Nameserver server = delegation("example.com").servers().get(0);
        assertThat(server.glue()).containsExactly(old.address());
        assertThat(server.lookup().values()).containsExactly(moved.address());
        assertThat(server.contacts()).map(Nameserver.Contact::address).containsExactly(old.address(), moved.address());
    }

    @Test
    void twoZonesThatNeedEachOthersServersAreBroken() {
        world.registry("com").set("example", "NS", "ns.example.net");
        world.registry("net").set("example", "NS", "ns.example.com");

        assertThat(trace("www.example.com").ending()).isEqualTo(Trace.Ending.BROKEN);
        assertThat(delegation("example.com").servers())
                .singleElement()
                .matches(server -> server.contacts().isEmpty());
    }

    @Test
    void aServerWithoutAddressDoesNotHideTheOthers() {
        Zone zone = world.domain("example.com").a("www", ADDRESS);
        world.registry("com").set("example", "NS", zone.hosts().get(0), "ns.gone.example");

        assertThat(said(trace("www.example.com"))).containsExactly(ADDRESS);
        assertThat(delegation("example.com").servers())
                .filteredOn(server -> !server.serves())
                .singleElement()
                .satisfies(server -> {
                    assertThat(server.name()).hasToString("ns.gone.example");
                    assertThat(server.lookup().status()).isEqualTo("NXDOMAIN");
                });
    }

    @Test
    void reachesAServerThatHasOnlyAnIpv6Address() {
        Zone hosting = world.domain("example.net");
        NameServer server = world.nameServer("ns.example.net");
        world.delegate(world.zone("example.com", server)).a("www", ADDRESS);
        hosting.remove("ns").set("ns", "AAAA", "2001:db8::53");
        redirect("2001:db8::53", server.socket());

        assertThat(said(trace("www.example.com"))).containsExactly(ADDRESS);
        assertThat(delegation("example.com").servers().get(0).contacts())
                .map(Nameserver.Contact::address)
                .containsExactly("2001:db8::53");
    }

    @Test
    void noReplyOverIpv6AloneMayBeThisHostsFaultAndMakesItBlind() {
        Zone hosting = world.domain("example.net");
        NameServer server = world.nameServer("ns.example.net");
        world.delegate(world.zone("example.com", server));
        hosting.remove("ns").set("ns", "AAAA", "2001:db8::53");
        redirect("2001:db8::53", server.socket());
        server.stopReplying();

        Trace trace =
                tracer(Duration.ofSeconds(3)).trace(question("www.example.com")).join();

        assertThat(trace.ending()).isEqualTo(Trace.Ending.BLIND);
        assertThat(trace.obstacle()).contains("IPv6");
    }

    @Test
    void leavesIpv6AloneWhereAServerHasIpv4() {
        NameServer server = world.nameServer("ns.example.com");
        NameServer overIpv6 = world.nameServer("ns.example.com");
        world.delegate(world.zone("example.com", server)).a("www", ADDRESS);
        world.registry("com").set("ns.example", "AAAA", "2001:db8::53");
        redirect("2001:db8::53", overIpv6.socket());

        assertThat(said(trace("www.example.com"))).containsExactly(ADDRESS);
        assertThat(overIpv6.queries()).isEmpty();
    }

    @Test
    void aChildOnItsParentsServersHidesItsDelegation() {
        Zone parent = world.domain("example.com");
        world.delegate(world.zone("dev.example.com", parent.servers().toArray(NameServer[]::new)))
                .a("api", ADDRESS);

        Trace trace = trace("api.dev.example.com");

        assertThat(last(trace).zone()).hasToString("dev.example.com");
        assertThat(said(trace)).containsExactly(ADDRESS);
        assertThat(delegation("dev.example.com").observable()).isFalse();
        assertThat(delegation("example.com").observable()).isTrue();
    }

    @Test
    void namesTheParentsServerThatLacksADelegation() {
        Zone parent = world.domain("example.com");
        parent.servers().get(1).serve(parent.copy());
        world.domain("dev.example.com").a("api", ADDRESS);

        assertThat(said(trace("api.dev.example.com"))).containsExactly(ADDRESS);
        assertThat(delegation("dev.example.com").unknownTo())
                .map(Name::text)
                .containsExactly(parent.hosts().get(1));
    }

    @Test
    void saysHowEachServerFailsAZoneThatNobodyServes() {
        Zone zone = world.domain("example.com");
        zone.servers().get(0).drop(zone);
        zone.servers().get(1).answerWithoutAuthority();

        assertThat(trace("www.example.com").ending()).isEqualTo(Trace.Ending.BROKEN);
        assertThat(delegation("example.com").servers())
                .map(server -> server.contacts().get(0).outcome().status())
                .containsExactly("REFUSED", Outcome.Failure.NOT_AUTHORITATIVE);
    }
}
