package dev.parallax.collectors.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.dns.Alias;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.dns.Soa;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.xbill.DNS.ExtendedErrorCodeOption;
import org.xbill.DNS.Flags;
import org.xbill.DNS.OPTRecord;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.Section;

class ReplyReaderTest {
    private static final Question WWW = new Question(Name.of("www.example.com"), RecordType.A);
    private static final String SOA = "example.net 900 SOA ns1.example.net admin.example.net 7 1 1 1 300";
    private static final String TO_CDN = "www.example.com 60 CNAME cdn.example.net";
    private static final Alias CDN = new Alias(WWW.name(), Name.of("cdn.example.net"), 60);

    private final ReplyBuilder reply = ReplyBuilder.to(WWW);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '\'', textBlock = """
            A     | 192.0.2.1                                       | 192.0.2.1
            AAAA  | 2001:0DB8:0:0:0:0:0:1                           | 2001:db8::1
            AAAA  | ::ffff:192.0.2.1                                | ::ffff:192.0.2.1
            CNAME | CDN.Example.NET.                                | cdn.example.net
            MX    | 10 Mail.example.com.                            | 10 mail.example.com
            MX    | 0 .                                             | 0 .
            NS    | NS1.example.com.                                | ns1.example.com
            SOA   | ns1.example.com. admin.example.com. 42 1 2 3 4  | ns1.example.com admin.example.com 42
            SRV   | 1 5 5432 DB.example.com.                        | 1 5 5432 db.example.com
            PTR   | Host.example.com.                               | host.example.com
            CAA   | 0 issue "ca.example"                            | 0 issue "ca.example"
            TXT   | "v=spf1 " "-all"                                | v=spf1 -all
            TXT   | "caf\\195" "\\169"                              | café
            TXT   | "a\\027[2J\\010b\\000\\127\\194\\155"           | a\\027[2J\\010b\\000\\127\\155
            CNAME | a\\.b.example.com.                              | a\\046b.example.com
            CNAME | a\\\\.example.com.                              | a\\\\.example.com
            PTR   | a\\027\\032\\255.example.com.                   | a\\027\\032\\255.example.com
            """)
    void writesAValueAlikeFromTheWireAndFromText(RecordType type, String rdata, String value) {
        var question = new Question(WWW.name(), type);

        Response response = ReplyBuilder.to(question)
                .answer("www.example.com 60 " + type + " " + rdata)
                .received();

        assertThat(ReplyReader.ofResolver(question, response))
                .isEqualTo(new Outcome.Answer(List.of(), List.of(value), 60));
        assertThat(RecordValues.ofText(type, rdata)).isEqualTo(value);
    }

    @Test
    void leavesTextThatIsNoRecordAsItIs() {
        assertThat(RecordValues.ofText(RecordType.A, "not an address")).isEqualTo("not an address");
    }

    @Test
    void aDotInsideALabelDoesNotPutANameInAZone() {
        reply.answer("www.example.com 60 CNAME www\\.example.net", "www.example.net 60 A 203.0.113.66");

        Outcome outcome = fromResolver();

        assertThat(outcome.values()).isEmpty();
        Name target = outcome.lastName(WWW.name());
        assertThat(target.isWithin(Name.of("example.net"))).isFalse();
        assertThat(Queries.wire(target).getLabel(0)).endsWith("www.example".getBytes(UTF_8));
    }

    @Test
    void sortsValuesSoThatRotationIsNoChange() {
        reply.address("192.0.2.2").address("192.0.2.1").address("192.0.2.2");

        assertThat(fromResolver().values()).containsExactly("192.0.2.1", "192.0.2.2");
    }

    @Test
    void followsAChainInAnyOrderAndIgnoresWhatItDoesNotLeadTo() {
        reply.answer(
                "edge.example.org 20 A 192.0.2.1",
                "other.example.org 20 A 203.0.113.66",
                "cdn.example.net 30 CNAME edge.example.org",
                TO_CDN);

        assertThat(fromResolver())
                .isEqualTo(new Outcome.Answer(
                        List.of(CDN, new Alias(CDN.target(), Name.of("edge.example.org"), 30)),
                        List.of("192.0.2.1"),
                        20));
    }

    @Test
    void stopsWhereAChainLoops() {
        reply.answer(TO_CDN, "cdn.example.net 60 CNAME www.example.com");

        assertThat(fromResolver().chain()).extracting(Alias::target).containsExactly(CDN.target(), WWW.name());
    }

    @Test
    void aDenialAtTheEndOfAChainHasThatZonesSoa() {
        reply.rcode(Rcode.NXDOMAIN).answer(TO_CDN).authority(SOA);

        assertThat(fromResolver())
                .isEqualTo(new Outcome.Denial(
                        Outcome.Denial.Kind.NXDOMAIN,
                        List.of(CDN),
                        new Soa(Name.of("example.net"), Name.of("ns1.example.net"), 7, 300)));
    }

    @Test
    void theNegativeTtlCountsDownWithTheSoasOwn() {
        reply.authority(SOA.replace("900", "42"));

        Outcome.Denial denial = (Outcome.Denial) fromResolver();

        assertThat(denial.kind()).isEqualTo(Outcome.Denial.Kind.NODATA);
        assertThat(denial.soa().negativeTtl()).isEqualTo(42);
    }

    @Test
    void aDenialMayLackItsSoa() {
        reply.rcode(Rcode.NXDOMAIN);

        assertThat(fromResolver()).isEqualTo(new Outcome.Denial(Outcome.Denial.Kind.NXDOMAIN, List.of(), null));
    }

    @Test
    void aReferralFromAResolverIsNoDenial() {
        reply.authority(". 60 NS a.root.example");
        assertThat(fromResolver().status()).isEqualTo("REFERRAL");

        reply.flag(Flags.RA);
        assertThat(fromResolver().status()).isEqualTo("NODATA");
    }

    @Test
    void keepsAnExtendedErrorShortAndPrintable() {
        var error = new ExtendedErrorCodeOption(7, "expired\033[2J\n" + "x".repeat(500));
        reply.rcode(Rcode.SERVFAIL).message().addRecord(new OPTRecord(1232, 0, 0, 0, error), Section.ADDITIONAL);

        Outcome.Failure failure = (Outcome.Failure) fromResolver();

        assertThat(failure.status()).isEqualTo("SERVFAIL");
        assertThat(failure.hint()).startsWith("extended error 7, expired[2Jxxx").hasSize(200);
        assertThat(failure.extendedError()).isEqualTo(7);
    }

    @Test
    void aNameserverSpeaksOnlyForTheFirstName() {
        reply.flag(Flags.AA).rcode(Rcode.NXDOMAIN).answer(TO_CDN).authority(SOA);

        assertThat(ReplyReader.ofNameserver(WWW, reply.received()))
                .isEqualTo(new Outcome.Answer(List.of(CDN), List.of(), 60));
    }

    @Test
    void aNameserversAnswerNeedsAuthority() {
        reply.address("192.0.2.1");

        assertThat(ReplyReader.ofNameserver(WWW, reply.received()).status())
                .isEqualTo(Outcome.Failure.NOT_AUTHORITATIVE);
    }

    @Test
    void findsOnlyTheZonesOwnSoa() {
        Response response = reply.answer(SOA).received();

        assertThat(ReplyReader.soaOf(Name.of("example.net"), response))
                .map(Soa::serial)
                .contains(7L);
        assertThat(ReplyReader.soaOf(Name.of("sub.example.net"), response)).isEmpty();
    }

    private Outcome fromResolver() {
        return ReplyReader.ofResolver(WWW, reply.received());
    }
}
