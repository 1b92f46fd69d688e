package dev.parallax.collectors.lookup;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.collectors.wire.Queries;
import dev.parallax.collectors.wire.Response;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.dns.ServerAddress;
import dev.parallax.core.fact.Samples;
import java.net.InetAddress;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongFunction;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.xbill.DNS.ARecord;
import org.xbill.DNS.DClass;
import org.xbill.DNS.Flags;
import org.xbill.DNS.Message;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.SOARecord;
import org.xbill.DNS.Section;

class QuerySamplerTest {
    private static final Question QUESTION = new Question(Name.of("api.example.com"), RecordType.A);

    private final AtomicInteger pauses = new AtomicInteger();

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "made anew,                   900, 900, 900, true,  2",
        "cached,                      899, 898, 897, false, 1",
        "renewed in the first pause,  899, 899, 898, false, 2",
        "renewed in the second pause, 900, 899, 900, false, 1"
    })
    void aDenialsTtlStandsOnlyIfThreeLooksAgree(
            String kind, long first, long second, long third, boolean stands, int paused) {
        assertThat(sample(QuerySamplerTest::denial, first, second, third).denialTtlStands())
                .as(kind)
                .isEqualTo(stands);
        assertThat(pauses).hasValue(paused);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({"made anew, 60, 60, 60, true", "cached, 60, 59, 58, false", "fetched again, 59, 59, 58, false"})
    void anAnswersTtlStandsOnlyIfThreeLooksAgree(String kind, long first, long second, long third, boolean stands) {
        assertThat(sample(QuerySamplerTest::answer, first, second, third).answerTtlStands())
                .as(kind)
                .isEqualTo(stands);
    }

    private Samples.Series sample(LongFunction<Message> reply, long... ttls) {
        return new QuerySampler(
                        QUESTION,
                        ServerAddress.parse("192.0.2.53"),
                        question -> completedFuture(new Response.Received(reply.apply(ttls[pauses.get()]), 1)))
                .run(false, work -> {
                    pauses.incrementAndGet();
                    work.run();
                })
                .join();
    }

    private static Message denial(long ttl) {
        Message reply = reply(Rcode.NXDOMAIN);
        org.xbill.DNS.Name zone = org.xbill.DNS.Name.fromConstantString("example.com.");
        reply.addRecord(new SOARecord(zone, DClass.IN, ttl, zone, zone, 1, 7200, 900, 86400, 900), Section.AUTHORITY);
        return reply;
    }

    private static Message answer(long ttl) {
        Message reply = reply(Rcode.NOERROR);
        reply.addRecord(
                new ARecord(reply.getQuestion().getName(), DClass.IN, ttl, InetAddress.getLoopbackAddress()),
                Section.ANSWER);
        return reply;
    }

    private static Message reply(int rcode) {
        Message reply = Queries.recursive(QUESTION);
        reply.getHeader().setFlag(Flags.QR);
        reply.getHeader().setFlag(Flags.RA);
        reply.getHeader().setRcode(rcode);
        return reply;
    }
}
