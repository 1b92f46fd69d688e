package dev.parallax.simulator.dns;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.xbill.DNS.DClass;
import org.xbill.DNS.DNSKEYRecord;
import org.xbill.DNS.DNSSEC;
import org.xbill.DNS.ExtendedFlags;
import org.xbill.DNS.Flags;
import org.xbill.DNS.Message;
import org.xbill.DNS.RRset;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.Record;
import org.xbill.DNS.Section;
import org.xbill.DNS.SimpleResolver;
import org.xbill.DNS.Type;

/** The world as an independent client sees it, since every story depends on its being faithful. */
class WorldTest {
    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");

    private final World world = World.start(Clock.fixed(NOW, ZoneOffset.UTC));
    private final Zone zone = world.domain("example.com").a("www", "198.51.100.10");
    private final NameServer server = zone.servers().get(0);

    @AfterEach
    void close() {
        world.close();
    }

    @Test
    void resolvesAChainAcrossRegistries() throws IOException {
        world.domain("example.co.uk").cname("shop", "www.example.com");

        assertThat(values(ask(world.resolver(), "shop.example.co.uk", Type.A), Section.ANSWER))
                .containsExactly("www.example.com.", "198.51.100.10");
    }

    @Test
    void refersWithGlueOnlyForServersInsideTheZone() throws IOException {
        NameServer inside = world.nameServer("ns1.example.net");
        world.delegate(world.zone("example.net", inside, server));

        Message referral = ask(world.registry("net").servers().get(0), "www.example.net", Type.A);

        assertThat(referral.getHeader().getFlag(Flags.AA)).isFalse();
        assertThat(values(referral, Section.AUTHORITY)).containsExactly("ns1.example.net.", server.host() + ".");
        assertThat(values(referral, Section.ADDITIONAL)).containsExactly(inside.address());
    }

    @Test
    void anEmptyNameExistsAndKeepsAWildcardFromMatching() throws IOException {
        zone.a("*", "198.51.100.11").set("_acme.api", "TXT", "token");

        Message empty = ask(server, "api.example.com", Type.A);

        assertThat(empty.getRcode()).isEqualTo(Rcode.NOERROR);
        assertThat(empty.getSection(Section.ANSWER)).isEmpty();
        assertThat(ask(server, "v2.api.example.com", Type.A).getRcode()).isEqualTo(Rcode.NXDOMAIN);
        assertThat(values(ask(server, "a.b.example.com", Type.A), Section.ANSWER))
                .containsExactly("198.51.100.11");
    }

    @Test
    void aLargeAnswerNeedsTcp() throws IOException {
        zone.a("big", IntStream.range(1, 200).mapToObj(i -> "198.51.100." + i).toArray(String[]::new));

        assertThat(values(ask(server, "big.example.com", Type.A), Section.ANSWER))
                .hasSize(199);
        assertThat(server.queries())
                .extracting(Query::transport)
                .containsExactly(Query.Transport.UDP, Query.Transport.TCP);
    }

    @Test
    void aDenialIsCachedUntilFlushed() throws IOException {
        Resolver resolver = world.resolver();
        resolver.lookUp("new.example.com", "A");
        zone.a("new", "198.51.100.12");

        assertThat(ask(resolver, "new.example.com", Type.A).getRcode()).isEqualTo(Rcode.NXDOMAIN);
        resolver.flush();
        assertThat(ask(resolver, "new.example.com", Type.A).getRcode()).isEqualTo(Rcode.NOERROR);
    }

    @Test
    void aPrivateZoneHidesThePublicOneInItsNetworkAlone() throws IOException {
        world.privateZone("example.com", "vpc-1");
        Resolver forwarder = world.resolver().forward(".", world.resolver("vpc-1"));

        assertThat(ask(forwarder, "www.example.com", Type.A).getRcode()).isEqualTo(Rcode.NXDOMAIN);
        assertThat(ask(world.resolver("vpc-2"), "www.example.com", Type.A).getRcode())
                .isEqualTo(Rcode.NOERROR);
    }

    @Test
    void signaturesVerifyAndOnlyAValidatorMindsAWrongDs() throws Exception {
        world.publishDs(zone.sign(NOW.minusSeconds(60), NOW.plusSeconds(60)));
        RRset signed = ask(server, "www.example.com", Type.A)
                .getSectionRRsets(Section.ANSWER)
                .get(0);
        Record key = ask(server, "example.com", Type.DNSKEY)
                .getSection(Section.ANSWER)
                .get(0);
        DNSSEC.verify(signed, signed.sigs().get(0), (DNSKEYRecord) key, NOW);
        Resolver validator = world.resolver().validating(true).caching(false);
        assertThat(ask(validator, "www.example.com", Type.A).getRcode()).isEqualTo(Rcode.NOERROR);

        zone.unsign();

        assertThat(ask(validator, "www.example.com", Type.A).getRcode()).isEqualTo(Rcode.SERVFAIL);
        assertThat(ask(world.resolver(), "www.example.com", Type.A).getRcode()).isEqualTo(Rcode.NOERROR);
    }

    @Test
    void aZoneFailsOnlyWhenAllItsServersDo() throws IOException {
        Resolver resolver = world.resolver().caching(false);
        server.stopReplying();
        assertThat(ask(resolver, "www.example.com", Type.A).getRcode()).isEqualTo(Rcode.NOERROR);

        zone.servers().get(1).answerWithoutAuthority();
        assertThat(ask(resolver, "www.example.com", Type.A).getRcode()).isEqualTo(Rcode.SERVFAIL);
    }

    private static Message ask(DnsServer server, String name, int type) throws IOException {
        HostAndPort socket = HostAndPort.fromString(server.socket());
        SimpleResolver client =
                new SimpleResolver(new InetSocketAddress(InetAddresses.forString(socket.getHost()), socket.getPort()));
        client.setEDNS(0, 1232, ExtendedFlags.DO, List.of());
        return client.send(Message.newQuery(Record.newRecord(Names.absolute(name), type, DClass.IN)));
    }

    private static List<String> values(Message message, int section) {
        return message.getSection(section).stream()
                .filter(record -> record.getType() != Type.OPT)
                .map(Record::rdataToString)
                .toList();
    }
}
