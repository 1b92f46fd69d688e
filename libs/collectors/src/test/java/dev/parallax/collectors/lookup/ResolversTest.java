package dev.parallax.collectors.lookup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.collectors.wire.DnsClient;
import dev.parallax.collectors.wire.ReplyBuilder;
import dev.parallax.collectors.wire.ScriptedServer;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.dns.ResolvConf;
import dev.parallax.core.event.Task;
import dev.parallax.core.fact.Observation;
import dev.parallax.core.fact.Samples;
import dev.parallax.core.watch.Target;
import dev.parallax.core.watch.Vantage;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.xbill.DNS.Rcode;

class ResolversTest {
    private final DnsClient client = new DnsClient();
    private final ScriptedServer first = new ScriptedServer();
    private final ScriptedServer second = new ScriptedServer();

    @AfterEach
    void close() throws IOException {
        client.close();
        first.close();
        second.close();
    }

    @Test
    void reportsEachResolverOnItsOwn() {
        first.answers(reply -> reply.rcode(Rcode.SERVFAIL));
        second.answers(reply -> reply.address("192.0.2.1"));

        Observation seen = resolvers().observeNow(target("www.example.com")).join();

        assertThat(seen.lookups())
                .extracting(Observation.Lookup::resolver)
                .containsExactly(first.address(), second.address());
        assertThat(seen.lookups())
                .extracting(lookup -> lookup.outcome().status())
                .containsExactly("SERVFAIL", "NOERROR");
    }

    @Test
    void aShortNameIsItsFirstMeaningThatExists() {
        bothAnswer(reply ->
                reply.name().equals("orders.b.example") ? reply.address("192.0.2.1") : reply.rcode(Rcode.NXDOMAIN));

        Observation seen = resolvers().observeNow(target("orders")).join();

        assertThat(seen.question().name()).hasToString("orders");
        assertThat(seen.askedAs()).hasToString("orders.b.example");
        assertThat(first.namesAsked()).doesNotContain("orders");
    }

    @Test
    void aShortNameThatExistsNowhereIsReportedAsItsFirstMeaning() {
        bothAnswer(reply -> reply.rcode(Rcode.NXDOMAIN));

        assertThat(resolvers().observeNow(target("orders")).join().askedAs()).hasToString("orders.a.example");
    }

    @Test
    void aRefusalIsASignOfLifeAndNoReplyIsNot() {
        first.answers(reply -> reply.rcode(Rcode.REFUSED));

        assertThat(new InvestigationQueries(resolvers(), null).pulse().join().silent())
                .containsExactly(second.address());
    }

    @Test
    void samplesCountFlipsForEachResolver() {
        first.answers(
                reply -> first.arrivals().size() % 2 == 0 ? reply.address("192.0.2.1") : reply.rcode(Rcode.NXDOMAIN));
        second.answers(reply -> reply.address("192.0.2.1"));
        Target www = target("www.example.com");

        List<Samples.Series> series = new InvestigationQueries(resolvers(), null)
                .sample(new Task.Sample("public", www.question(), www.name()))
                .join()
                .resolvers();

        assertThat(series).map(Samples.Series::isFlipping).containsExactly(true, false);
        assertThat(series).map(Samples.Series::answers).containsExactly(12, 24);
    }

    @Test
    void oneLostSampleIsSettledByMoreAndIsNoFault() {
        first.onUdp(arrival -> {
            if (first.arrivals().size() > 1) {
                arrival.send(arrival.reply().address("192.0.2.1"));
            }
        });
        second.answers(reply -> reply.address("192.0.2.1"));
        Target www = target("www.example.com");

        Samples.Series series = new InvestigationQueries(resolvers(), null)
                .sample(new Task.Sample("public", www.question(), www.name()))
                .join()
                .resolvers()
                .get(0);

        assertThat(series.lost()).isEqualTo(1);
        assertThat(series.sent()).isEqualTo(120).isEqualTo(first.arrivals().size());
        assertThat(series.isLossy()).isFalse();
    }

    private void bothAnswer(UnaryOperator<ReplyBuilder> script) {
        first.answers(script);
        second.answers(script);
    }

    private Resolvers resolvers() {
        var conf = new ResolvConf(
                List.of(first.address(), second.address()), List.of(Name.of("a.example"), Name.of("b.example")), 1);
        return new Resolvers(
                client,
                new Vantage("office", Vantage.Kind.VPC, null, Map.of(), conf, List.of(), false),
                1000,
                Duration.ofSeconds(3));
    }

    private static Target target(String name) {
        return Target.plain(Name.of(name), RecordType.A, false, Duration.ofSeconds(30));
    }
}
