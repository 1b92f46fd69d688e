package dev.parallax.collectors.trace;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.BaseEncoding;
import com.google.common.net.InetAddresses;
import dev.parallax.collectors.wire.DnsClient;
import dev.parallax.core.config.Configuration;
import dev.parallax.core.config.ConfigurationFile;
import dev.parallax.core.config.Purpose;
import dev.parallax.core.dns.ServerAddress;
import dev.parallax.core.fact.Trace;
import dev.parallax.simulator.dns.NameServer;
import dev.parallax.simulator.dns.Zone;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.nio.file.Files;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** IANA's roots and the one private address are redirected to the world, so no query leaves it even without the guard. */
class PrivateAddressesTest extends TracerFixture {
    private static final String PRIVATE = "10.0.0.53";

    private final DnsClient client = new DnsClient();
    private final NameServer hidden = world.nameServer("ns1.example.com");

    @AfterEach
    void closeClient() {
        client.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0.0.0.0",
                "10.1.2.3",
                "100.127.0.1",
                "127.0.0.53",
                "169.254.1.1",
                "172.31.255.255",
                "192.168.0.1",
                "224.0.0.251",
                "255.255.255.255",
                "::",
                "::1",
                "::ffff:10.0.0.1",
                "::10.0.0.1",
                "fd00::53",
                "fe80::1",
                "fec0::1",
                "ff02::fb",
                "64:ff9b::a00:1",
                "2002:7f00:1::1"
            })
    void isPrivate(String address) {
        assertThat(PrivateAddresses.contain(InetAddresses.forString(address))).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"192.0.2.1", "100.128.0.1", "172.32.0.1", "2001:db8::53", "64:ff9b::c000:201", "::ffff:192.0.2.1"
            })
    void isPublic(String address) {
        assertThat(PrivateAddresses.contain(InetAddresses.forString(address))).isFalse();
    }

    @Test
    void aMappedAddressIsPrivateEvenWhereItIsKeptAsIpv6() throws IOException {
        byte[] mapped = BaseEncoding.base16().decode("00000000000000000000FFFF0A000001");

        assertThat(PrivateAddresses.contain(Inet6Address.getByAddress(null, mapped, null)))
                .isTrue();
    }

    @Test
    void aZoneOnPrivateServersAloneIsABlindSpot() throws IOException {
        domainOn(hidden);

        Trace trace = trace(authorities(false).forStrangers(), "www.example.com");

        assertThat(trace.ending()).isEqualTo(Trace.Ending.BLIND);
        assertThat(trace.obstacle()).contains("ns1.example.com (10.0.0.53)");
        assertThat(hidden.queries()).isEmpty();
        assertThat(delegations).isEmpty();
    }

    @Test
    void thePublicServersOfAZoneAreStillAskedAndTheOtherIsNotCalledLame() throws IOException {
        domainOn(hidden, world.nameServer("ns2.example.com"));

        Trace trace = trace(authorities(false).forStrangers(), "www.example.com");

        assertThat(said(trace)).containsExactly(ADDRESS);
        assertThat(trace.obstacle()).contains(PRIVATE).doesNotContain("ns2");
        assertThat(hidden.queries()).isEmpty();
        assertThat(delegations).isEmpty();
    }

    @Test
    void aServersAddressIsNotLookedUpAtAPrivateServerEither() throws IOException {
        domainOn(hidden);
        world.delegate(world.zone("example.org", world.nameServer("other.example.com")));

        Trace trace = trace(authorities(false).forStrangers(), "www.example.org");

        assertThat(trace.ending()).isEqualTo(Trace.Ending.BLIND);
        assertThat(hidden.queries()).isEmpty();
    }

    @Test
    void watchedNamesAndConfiguredRootsReachPrivateServers() throws IOException {
        domainOn(hidden);

        for (NameServerClient authorities :
                List.of(authorities(false), authorities(true).forStrangers())) {
            Trace trace = trace(authorities, "www.example.com");
            assertThat(said(trace)).containsExactly(ADDRESS);
            assertThat(trace.obstacle()).isNull();
        }
    }

    private void domainOn(NameServer... servers) {
        Zone zone = world.delegate(world.zone("example.com", servers)).a("www", ADDRESS);
        zone.a("ns1", PRIVATE);
        world.registry("com").a("ns1.example", PRIVATE);
    }

    private Trace trace(NameServerClient authorities, String name) {
        return new Tracer("public", authorities, delegations::add)
                .trace(question(name))
                .join();
    }

    private NameServerClient authorities(boolean ownRoots) throws IOException {
        Configuration.Dns dns = ConfigurationFile.read(
                        Files.writeString(directory.resolve("parallax.yaml"), world.dnsSection()),
                        Purpose.CHECK,
                        Map.of())
                .dns();
        Map<InetAddress, ServerAddress> redirects = new HashMap<>(dns.redirects());
        redirects.put(InetAddresses.forString(PRIVATE), ServerAddress.parse(hidden.socket()));
        RootServers.of(List.of())
                .forEach(root -> redirects.put(
                        root.address().ip(), ServerAddress.parse(rootServer().socket())));
        return new NameServerClient(
                client,
                new Configuration.Dns(ownRoots ? dns.rootServers() : List.of(), dns.trustAnchors(), redirects),
                1000,
                Duration.ofSeconds(10),
                Duration.ofMillis(10));
    }
}
