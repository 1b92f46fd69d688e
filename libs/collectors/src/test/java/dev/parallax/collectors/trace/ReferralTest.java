package dev.parallax.collectors.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.collectors.wire.ReplyBuilder;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReferralTest {
    private static final Name WWW = Name.of("www.example.com");

    private final ReplyBuilder reply = ReplyBuilder.to(new Question(WWW, RecordType.A));

    @Test
    void takesGlueOnlyFromInsideTheParent() {
        reply.authority("example.com 172800 NS ns.example.com", "example.com 172800 NS ns.example.net")
                .additional(
                        "ns.example.com 60 A 192.0.2.1",
                        "ns.example.com 60 AAAA 2001:db8::1",
                        "ns.example.net 60 A 203.0.113.66");

        Referral referral = fromCom().orElseThrow();

        assertThat(referral.ttl()).isEqualTo(172800);
        assertThat(referral.glue())
                .isEqualTo(Map.of(
                        Name.of("ns.example.com"),
                        List.of("192.0.2.1", "2001:db8::1"),
                        Name.of("ns.example.net"),
                        List.of()));
    }

    @ParameterizedTest
    @ValueSource(strings = {".", "com", "other.com", "example.net", "below.www.example.com"})
    void oneThatDoesNotLeadTowardsTheNameIsNone(String zone) {
        reply.authority(zone + " 60 NS ns.example.net");

        assertThat(fromCom()).isEmpty();
    }

    @Test
    void aDenialThatListsItsZonesServersIsNone() {
        reply.authority(
                "example.com 60 NS ns.example.net", "example.com 60 SOA ns.example.net admin.example.net 1 1 1 1 1");

        assertThat(fromCom()).isEmpty();
    }

    @Test
    void aLongListIsCut() {
        IntStream.range(0, 40).forEach(i -> reply.authority("example.com 60 NS ns" + i + ".example.net"));

        assertThat(fromCom().orElseThrow().glue()).hasSize(13);
    }

    private Optional<Referral> fromCom() {
        return Referral.in(reply.received(), Name.of("com"), WWW);
    }
}
