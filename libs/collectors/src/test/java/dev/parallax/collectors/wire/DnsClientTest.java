package dev.parallax.collectors.wire;

import static dev.parallax.testing.Waiting.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.parallax.collectors.wire.ScriptedServer.Arrival;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.Question;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.DatagramSocket;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.xbill.DNS.Flags;
import org.xbill.DNS.Message;
import org.xbill.DNS.OPTRecord;
import org.xbill.DNS.Opcode;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.Section;

class DnsClientTest extends ClientAndServer {
    @Test
    void asksWithEdnsAndRecursionDesired() {
        server.answers(reply -> reply.address(RIGHT));

        assertThat(ask(ONCE).values()).containsExactly(RIGHT);

        assertThat(server.namesAsked()).containsExactly("www.example.com");
        Message query = server.arrivals().get(0).query();
        assertThat(query.getHeader().getFlag(Flags.RD)).isTrue();
        assertThat(query.getOPT().getPayloadSize()).isEqualTo(1232);
    }

    @Test
    void sendsAgainUntilAReplyComes() {
        server.onUdp(arrival -> {
            if (server.arrivals().size() == 3) {
                arrival.send(arrival.reply().address(RIGHT));
            }
        });

        assertThat(ask(new RetryPolicy(Duration.ofSeconds(60), 100, true)).values())
                .containsExactly(RIGHT);

        // With one id and one port, a late reply to an earlier transmission counts too.
        assertThat(server.arrivals().stream()
                        .map(arrival -> arrival.client() + " "
                                + arrival.query().getHeader().getID())
                        .distinct())
                .hasSize(1);
    }

    @Test
    void givesUpOnAnUnresponsiveServerAfterThreeTransmissions() {
        assertThat(ask(RetryPolicy.routine(Duration.ofMillis(200))))
                .isEqualTo(new Outcome.Silence(Outcome.Silence.Kind.TIMEOUT));

        // A later query marks the end of what the first one sent.
        server.onUdp(arrival -> arrival.send(arrival.reply().rcode(Rcode.REFUSED)));
        client.ask(budget(1000), Queries.recursive(question("later.example.com")), ONCE)
                .join();
        assertThat(server.namesAsked())
                .containsExactly("www.example.com", "www.example.com", "www.example.com", "later.example.com");
    }

    @Test
    void ignoresAReplyFromAnotherSource() throws IOException {
        try (var other = new DatagramSocket(0, server.address().ip())) {
            assertIgnores(arrival -> new Arrival(arrival.query(), arrival.client(), other)
                    .send(arrival.reply().address(WRONG)));
        }
    }

    @Test
    void ignoresAReplyWithAnotherId() {
        assertIgnoresReply(reply -> reply.getHeader().setID(reply.getHeader().getID() ^ 1));
    }

    @Test
    void ignoresItsOwnQueryReflected() {
        assertIgnoresReply(reply -> reply.getHeader().unsetFlag(Flags.QR));
    }

    @Test
    void ignoresAReplyToAnotherOperation() {
        assertIgnoresReply(reply -> reply.getHeader().setOpcode(Opcode.UPDATE));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "other.example.com 0 IN A 192.0.2.9",
                "www.example.com 0 IN TXT x",
                "www.example.com 0 CH A 192.0.2.9"
            })
    void ignoresAReplyToAnotherQuestion(String question) {
        assertIgnoresReply(reply -> {
            reply.removeAllRecords(Section.QUESTION);
            reply.addRecord(ReplyBuilder.record(question), Section.QUESTION);
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {Rcode.NOERROR, Rcode.NXDOMAIN})
    void ignoresAnAnswerOrDenialWithoutAQuestion(int rcode) {
        assertIgnores(arrival ->
                arrival.send(arrival.reply().address(WRONG).rcode(rcode).withoutQuestion()));
    }

    @Test
    void ignoresEveryPrefixOfAReplyAndACompressionLoop() {
        assertIgnores(arrival -> {
            byte[] whole = arrival.reply().address(WRONG).message().toWire();
            IntStream.range(0, whole.length).forEach(length -> arrival.send(Arrays.copyOf(whole, length)));
            byte[] pointsAtItself = whole.clone();
            pointsAtItself[12] = (byte) 0xc0;
            pointsAtItself[13] = 12;
            arrival.send(pointsAtItself);
        });
    }

    @Test
    void takesAQuestionEchoedInAnotherCase() {
        server.answers(reply -> {
            reply.withoutQuestion()
                    .message()
                    .addRecord(ReplyBuilder.record("WWW.Example.COM 0 A 192.0.2.9"), Section.QUESTION);
            return reply.address(RIGHT);
        });

        assertThat(ask(ONCE).values()).containsExactly(RIGHT);
    }

    @Test
    void takesARefusalWithoutAQuestion() {
        server.answers(reply -> reply.rcode(Rcode.REFUSED).withoutQuestion());

        assertThat(ask(ONCE).status()).isEqualTo("REFUSED");
    }

    @Test
    void asksAgainWithoutEdnsWhereThatIsUnknown() {
        server.onUdp(arrival -> arrival.send(
                arrival.query().getOPT() == null
                        ? arrival.reply().address(RIGHT)
                        : arrival.reply().rcode(Rcode.FORMERR).withoutQuestion()));

        assertThat(ask(ONCE).values()).containsExactly(RIGHT);
        assertThat(server.arrivals()).hasSize(2);
    }

    @Test
    void reportsAFormatErrorThatOutlastsTheFallback() {
        server.answers(reply -> reply.rcode(Rcode.FORMERR));

        assertThat(ask(ONCE).status()).isEqualTo("FORMERR");
        assertThat(server.arrivals()).hasSize(2);
    }

    @Test
    void keepsEdnsWithAServerThatKnowsIt() {
        server.answers(reply -> {
            reply.message().addRecord(new OPTRecord(1232, 0, 0), Section.ADDITIONAL);
            return reply.rcode(Rcode.FORMERR);
        });

        assertThat(ask(ONCE).status()).isEqualTo("FORMERR");
        assertThat(server.arrivals()).hasSize(1);
    }

    @Test
    void sendsUrgentQueriesBeforeRoutineOnesThatWait() {
        BudgetedServer tight = budget(10);
        var first = client.ask(tight, Queries.recursive(question("first.example")), ONCE);
        // Chained before the reply is sent, this runs on the transport's thread, so all four queue up together.
        var rest = first.thenCompose(done -> Futures.each(
                List.of("routine-1.example", "routine-2.example", "urgent-1.example", "urgent-2.example"),
                name -> client.ask(
                        tight,
                        Queries.recursive(question(name)),
                        new RetryPolicy(ONCE.timeout(), 1, name.startsWith("urgent")))));
        patiently().until(() -> !server.arrivals().isEmpty());
        server.answers(reply -> reply.address(RIGHT));
        Arrival held = server.arrivals().get(0);
        held.send(held.reply().address(RIGHT));

        rest.join();

        assertThat(server.namesAsked())
                .containsExactly(
                        "first.example",
                        "urgent-1.example",
                        "urgent-2.example",
                        "routine-1.example",
                        "routine-2.example");
    }

    @Test
    void keepsThousandsInFlightWithoutMoreThreads() {
        int count = 3000;
        Map<String, Arrival> held = new ConcurrentHashMap<>();
        server.onUdp(arrival -> held.put(arrival.name(), arrival));
        int threadsBefore = ManagementFactory.getThreadMXBean().getThreadCount();
        BudgetedServer shared = budget(5000);
        List<Question> questions = IntStream.range(0, count)
                .mapToObj(i -> question("n" + i + ".example.com"))
                .toList();

        var outcomes = Futures.each(
                questions,
                question -> client.ask(
                                shared, Queries.recursive(question), new RetryPolicy(Duration.ofSeconds(80), 12, false))
                        .thenApply(response -> ReplyReader.ofResolver(question, response)));
        patiently().pollInSameThread().until(() -> held.size() == count);

        assertThat(outcomes).isNotDone();
        assertThat(ManagementFactory.getThreadMXBean().getThreadCount()).isLessThan(threadsBefore + 5);

        server.answers(reply -> reply.address(RIGHT));
        held.values().forEach(arrival -> arrival.send(arrival.reply().address(RIGHT)));
        // Each has an answer only if it got the reply about its own name.
        assertThat(outcomes.join())
                .hasSize(count)
                .allMatch(outcome -> outcome.values().equals(List.of(RIGHT)));
    }

    @Test
    void closingEndsQueriesInFlightAndThoseThatWaitForTheBudget() {
        BudgetedServer tight = budget(1);
        var responses = IntStream.range(0, 30)
                .mapToObj(i -> client.ask(tight, Queries.recursive(WWW), ONCE))
                .toList();
        patiently().until(() -> !server.arrivals().isEmpty());

        client.close();

        patiently().until(() -> !client.isRunning());
        assertThat(responses).allMatch(CompletableFuture::isCompletedExceptionally);
        assertThatThrownBy(() -> ask(ONCE)).hasRootCauseInstanceOf(CancellationException.class);
    }

    private void assertIgnoresReply(Consumer<Message> spoil) {
        assertIgnores(arrival -> {
            ReplyBuilder reply = arrival.reply().address(WRONG);
            spoil.accept(reply.message());
            arrival.send(reply);
        });
    }

    /** The right reply follows the wrong one, and must be the one that is taken. */
    private void assertIgnores(Consumer<Arrival> sendWrong) {
        server.onUdp(sendWrong.andThen(arrival -> arrival.send(arrival.reply().address(RIGHT))));
        assertThat(ask(ONCE).values()).containsExactly(RIGHT);
    }
}
