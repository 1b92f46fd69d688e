package dev.parallax.collectors.trace;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.net.InetAddresses;
import dev.parallax.collectors.wire.Queries;
import dev.parallax.collectors.wire.ReplyBuilder;
import dev.parallax.collectors.wire.ReplyReader;
import dev.parallax.collectors.wire.Response;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;
import org.xbill.DNS.DClass;
import org.xbill.DNS.Flags;
import org.xbill.DNS.Message;
import org.xbill.DNS.Opcode;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.Record;
import org.xbill.DNS.Section;
import org.xbill.DNS.Type;

/** Whatever dnsjava can parse must be readable, and give values that the next step of a trace can use. */
class OddRepliesTest {
    private static final Name WWW = Name.of("www.example.com");
    private static final Name COM = Name.of("com");

    record Entry(int section, Record record) {}

    record Damage(int position, byte value) {}

    @Property(seed = "53", tries = 5000)
    void everyReplyGivesPrintableOutcomes(@ForAll("replies") Message reply) {
        Response response = new Response.Received(reply, 1);
        for (RecordType type : RecordType.values()) {
            var question = new Question(WWW, type);
            for (Outcome outcome :
                    List.of(ReplyReader.ofResolver(question, response), ReplyReader.ofNameserver(question, response))) {
                Statistics.collect(outcome.getClass());
                assertThat(outcome.gist()).doesNotContainPattern("\\p{Cc}");
                assertThat(Queries.wire(outcome.lastName(WWW)).isAbsolute()).isTrue();
                if (type.isAddress()) {
                    assertThat(outcome.values()).allMatch(InetAddresses::isInetAddress);
                }
            }
        }
        ReplyReader.soaOf(WWW, response).ifPresent(soa -> assertThat(soa.zone()).isEqualTo(WWW));
        Statistics.coverage(seen -> Stream.of(Outcome.Answer.class, Outcome.Denial.class, Outcome.Failure.class)
                .forEach(kind -> seen.check(kind).count(count -> count > 500)));
    }

    @Property(seed = "53", tries = 5000)
    void everyReferralLeadsDownToServersThatCanBeAsked(@ForAll("replies") Message reply) {
        Optional<Referral> referral = Referral.in(new Response.Received(reply, 1), COM, WWW);

        referral.ifPresent(found -> {
            assertThat(found.zone()).isIn(WWW, WWW.parent());
            assertThat(found.glue()).isNotEmpty();
            found.glue().forEach((server, addresses) -> {
                assertThat(Queries.wire(server).isAbsolute()).isTrue();
                assertThat(addresses).allMatch(InetAddresses::isInetAddress);
            });
        });
        Statistics.collect(referral.isPresent());
        Statistics.coverage(seen -> seen.check(true).count(count -> count > 30));
    }

    @Provide
    Arbitrary<Message> replies() {
        Arbitrary<Entry> entries = Combinators.combine(
                        Arbitraries.integers().between(Section.ANSWER, Section.ADDITIONAL), records())
                .as(Entry::new);
        Arbitrary<Damage> damage = Combinators.combine(Arbitraries.integers().between(0, 400), Arbitraries.bytes())
                .as(Damage::new);
        return Combinators.combine(
                        Arbitraries.of(Opcode.QUERY, Opcode.UPDATE),
                        Arbitraries.of(Rcode.NOERROR, Rcode.NOERROR, Rcode.NOERROR, Rcode.NXDOMAIN, Rcode.SERVFAIL, 15),
                        Arbitraries.of(Flags.AA, Flags.RA, Flags.TC)
                                .map(Byte::intValue)
                                .set(),
                        entries.list().ofMaxSize(10),
                        damage.list().ofMaxSize(2))
                .as(OddRepliesTest::parsed)
                .filter(Optional::isPresent)
                .map(Optional::get);
    }

    private static Arbitrary<Record> records() {
        Arbitrary<String> names = Arbitraries.of(
                "www.example.com", "example.com", "ns.example.com", "a\\.\\\\\\027\\255\\$.example.com", ".");
        Arbitrary<String> data = Arbitraries.oneOf(
                Combinators.combine(Arbitraries.of("NS ", "NS ", "CNAME ", "PTR ", "MX 1 ", "SRV 1 2 3 "), names)
                        .as(String::concat),
                Arbitraries.of(
                        "A 192.0.2.1",
                        "AAAA 2001:db8::1",
                        "AAAA ::ffff:192.0.2.1",
                        "SOA . . 4294967295 0 0 0 0",
                        "TXT \"\"",
                        "TXT \"\\007\\255\"",
                        "CAA 0 issue \"\\027\""));
        Arbitrary<Record> whole =
                Combinators.combine(names, data).as((owner, rdata) -> ReplyBuilder.record(owner + " 60 " + rdata));
        Arbitrary<Record> empty =
                whole.map(record -> Record.newRecord(record.getName(), record.getType(), DClass.IN, 60));
        Arbitrary<Record> options =
                Arbitraries.of(ReplyBuilder.record(". 0 TYPE" + Type.OPT + " \\# 7 000f0003ffff1b"));
        return Arbitraries.oneOf(whole, whole, whole, whole, empty, options);
    }

    private static Optional<Message> parsed(
            int opcode, int rcode, Set<Integer> flags, List<Entry> entries, List<Damage> damage) {
        ReplyBuilder reply = ReplyBuilder.to(new Question(WWW, RecordType.A)).rcode(rcode);
        reply.message().getHeader().setOpcode(opcode);
        flags.forEach(reply::flag);
        entries.forEach(entry -> reply.message().addRecord(entry.record(), entry.section()));
        byte[] wire = reply.message().toWire();
        damage.forEach(change -> wire[wire.length - 1 - change.position() % wire.length] = change.value());
        try {
            return Optional.of(new Message(wire));
        } catch (IOException | RuntimeException droppedByTheTransport) {
            return Optional.empty();
        }
    }
}
