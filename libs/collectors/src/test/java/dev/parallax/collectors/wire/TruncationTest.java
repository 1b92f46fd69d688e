package dev.parallax.collectors.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.dns.Outcome;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.xbill.DNS.Flags;

/** The client's retry over TCP. */
class TruncationTest extends ClientAndServer {
    @Test
    void fetchesATruncatedAnswerOverTcp() {
        server.answers(reply -> reply.address(WRONG).flag(Flags.TC));
        server.onTcp(query -> {
            ReplyBuilder reply = ReplyBuilder.to(query);
            IntStream.rangeClosed(1, 200).forEach(host -> reply.address("192.0.2." + host));
            return Optional.of(reply.message().toWire());
        });

        assertThat(ask(ONCE).values()).hasSize(200).doesNotContain(WRONG);
    }

    @Test
    void fetchesOverTcpWhatWasCutInTheMiddleOfARecord() {
        server.onUdp(arrival -> {
            byte[] whole =
                    arrival.reply().address(WRONG).flag(Flags.TC).message().toWire();
            arrival.send(Arrays.copyOf(whole, whole.length - 3));
        });
        server.onTcp(query ->
                Optional.of(ReplyBuilder.to(query).address(RIGHT).message().toWire()));

        assertThat(ask(ONCE).values()).containsExactly(RIGHT);
    }

    @Test
    void saysThatTcpFailedWhenItIsRefused() throws IOException {
        server.refuseTcp();
        assertTcpFails();
    }

    @Test
    void saysThatTcpFailedWhenTheConnectionIsClosed() {
        server.onTcp(query -> Optional.empty());
        assertTcpFails();
    }

    @Test
    void saysThatTcpFailedWhenItCarriesAMalformedReply() {
        server.onTcp(query -> Optional.of(
                Arrays.copyOf(ReplyBuilder.to(query).address(WRONG).message().toWire(), 20)));
        assertTcpFails();
    }

    @Test
    void saysThatTcpFailedWhenItGivesNoReply() {
        var release = new CompletableFuture<Optional<byte[]>>();
        server.onTcp(query -> release.join());
        assertTcpFails();
        release.complete(Optional.empty());
    }

    private void assertTcpFails() {
        server.answers(reply -> reply.flag(Flags.TC));
        assertThat(ask(RetryPolicy.once(Duration.ofSeconds(3))))
                .isEqualTo(new Outcome.Silence(Outcome.Silence.Kind.TCP_FAILED));
    }
}
