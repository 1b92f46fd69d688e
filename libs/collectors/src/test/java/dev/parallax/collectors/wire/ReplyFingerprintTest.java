package dev.parallax.collectors.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.xbill.DNS.Message;
import org.xbill.DNS.OPTRecord;
import org.xbill.DNS.Section;

class ReplyFingerprintTest {
    private static final byte[] REPLY = reply(1, 60, "192.0.2.1", "192.0.2.2");

    @Test
    void ignoresTheIdTheTtlsAndTheOrderOfAddresses() {
        assertThat(ReplyFingerprint.of(reply(2, 7, "192.0.2.2", "192.0.2.1")))
                .isEqualTo(ReplyFingerprint.of(REPLY))
                .isNotEqualTo(ReplyFingerprint.NONE);
    }

    @Test
    void everyOtherBitCounts() {
        long unnoticed = IntStream.range(0, REPLY.length * Byte.SIZE)
                .filter(bit -> {
                    byte[] changed = REPLY.clone();
                    changed[bit / Byte.SIZE] ^= (byte) (1 << (bit % Byte.SIZE));
                    return ReplyFingerprint.of(changed) == ReplyFingerprint.of(REPLY);
                })
                .count();

        assertThat(unnoticed).as("the id and three TTLs").isEqualTo(Short.SIZE + 3 * Integer.SIZE);
    }

    @Test
    void addressesWithTheSameSumDiffer() {
        assertThat(ReplyFingerprint.of(reply(1, 60, "192.0.2.0", "192.0.2.3")))
                .isNotEqualTo(ReplyFingerprint.of(REPLY));
    }

    @Test
    void aReplyThatIsCutShortHasNone() {
        assertThat(IntStream.range(0, REPLY.length))
                .allMatch(length -> ReplyFingerprint.of(Arrays.copyOf(REPLY, length)) == ReplyFingerprint.NONE);
    }

    private static byte[] reply(int id, int ttl, String first, String second) {
        Message reply = ReplyBuilder.to(new Question(Name.of("www.example.com"), RecordType.A))
                .answer(
                        "www.example.com " + ttl + " CNAME lb.example.com",
                        "lb.example.com " + ttl + " A " + first,
                        "lb.example.com " + ttl + " A " + second)
                .message();
        reply.addRecord(new OPTRecord(1232, 0, 0), Section.ADDITIONAL);
        reply.getHeader().setID(id);
        return reply.toWire();
    }
}
