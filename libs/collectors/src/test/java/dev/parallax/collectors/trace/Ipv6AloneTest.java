package dev.parallax.collectors.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.fact.Nameserver;
import dev.parallax.core.fact.Trace;
import dev.parallax.simulator.dns.NameServer;
import dev.parallax.simulator.dns.Zone;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A host whose queries over IPv4 get nowhere, as the dead root shows it. */
class Ipv6AloneTest extends TracerFixture {
    private final Zone hosting = world.domain("example.net");
    private final NameServer dualStack = world.nameServer("ns1.example.net");
    private final NameServer ipv4Only = world.nameServer("ns2.example.net");

    @BeforeEach
    void loseIpv4() {
        roots(world.deadAddress(), "2001:db8::1");
        redirect("2001:db8::1", rootServer().socket());
        redirect("2001:db8::53", dualStack.socket());
        hosting.set("ns1", "AAAA", "2001:db8::53");
    }

    private Trace traceTheSite() {
        return tracer(Duration.ofSeconds(2)).trace(question("www.example.com")).join();
    }

    @Test
    void asksServersOverIpv6AndMarksThoseWithoutIt() {
        world.delegate(world.zone("example.com", dualStack, ipv4Only)).a("www", ADDRESS);

        assertThat(said(traceTheSite())).containsExactly(ADDRESS);
        List<Nameserver> servers = delegation("example.com").servers();
        assertThat(servers.get(0).contacts()).map(Nameserver.Contact::address).containsExactly("2001:db8::53");
        assertThat(servers).map(Nameserver::outOfReach).containsExactly(false, true);
        assertThat(ipv4Only.queries()).isEmpty();
    }

    @Test
    void aZoneWithoutIpv6IsABlindSpot() {
        world.delegate(world.zone("example.com", ipv4Only)).a("www", ADDRESS);

        Trace trace = traceTheSite();

        assertThat(trace.ending()).isEqualTo(Trace.Ending.BLIND);
        assertThat(trace.obstacle()).contains("this host has no IPv4");
        assertThat(delegations).isEmpty();
    }

    @Test
    void everyRootOfIanasHasAnAddressOfEachFamily() {
        List<NameServerAddress> roots = RootServers.of(List.of());

        assertThat(roots).hasSize(26);
        assertThat(roots)
                .filteredOn(NameServerAddress::isIpv6)
                .map(NameServerAddress::name)
                .hasSize(13)
                .doesNotHaveDuplicates();
    }
}
