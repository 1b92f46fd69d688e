package dev.parallax.probe.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.dns.ResolvConf;
import dev.parallax.core.fact.Observation;
import dev.parallax.core.watch.Expectation;
import dev.parallax.core.watch.Target;
import dev.parallax.core.watch.Vantage;
import dev.parallax.probe.lookup.Resolvers;
import dev.parallax.probe.wire.DnsClient;
import dev.parallax.probe.wire.ScriptedServer;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RoundsTest {
    private static final Duration OFTEN = Duration.ofMillis(20);
    private static final Duration SELDOM = Duration.ofDays(3650);
    private static final String WWW = "www.example.com";
    private static final String DB = "db.example.com";

    private final DnsClient client = new DnsClient();
    private final ScriptedServer outside = new ScriptedServer();
    private final ScriptedServer inside = new ScriptedServer();
    private final Queue<Observation> seen = new ConcurrentLinkedQueue<>();
    private final List<String> stopped = new ArrayList<>();
    private final Rounds rounds = new Rounds(result -> seen.add((Observation) result.fact()), stopped::add);

    @BeforeEach
    void start() {
        outside.answers(reply -> reply.address("192.0.2.1"));
        inside.answers(reply -> reply.address("10.0.0.1"));
        rounds.useVantages(List.of(vantage(Vantage.Kind.PUBLIC, outside), vantage(Vantage.Kind.VPC, inside)));
    }

    @AfterEach
    void close() throws IOException {
        rounds.close();
        client.close();
        outside.close();
        inside.close();
    }

    @Test
    void looksAtANewTargetWithoutWaitingForItsInterval() {
        rounds.put(target(WWW, SELDOM));

        await().untilAsserted(() ->
                assertThat(seen).extracting(Observation::vantage).containsExactlyInAnyOrder("public", "vpc"));
    }

    @Test
    void neverSendsANameToAVantageWhereItIsNotExpected() {
        rounds.put(target(DB, OFTEN, "vpc"));
        rounds.put(target(WWW, OFTEN));

        awaitMoreRounds(DB);
        // Each vantage starts a new name at a moment of its own.
        await().until(() -> outside.namesAsked().size() >= 5);

        assertThat(outside.namesAsked()).containsOnly(WWW);
    }

    @Test
    void targetsOfOneQuestionShareALookupAtTheFasterPace() {
        rounds.put(target(DB, SELDOM, "vpc"));
        rounds.put(target(DB, OFTEN));

        awaitMoreRounds(DB);
        assertThat(rounds.size()).isEqualTo(2);

        rounds.remove(target(DB, OFTEN).id());
        assertThat(rounds.size()).isEqualTo(1);
    }

    @Test
    void aTargetThatArrivesAgainUnchangedKeepsItsSchedule() {
        rounds.put(target(WWW, SELDOM));
        rounds.put(target(WWW, SELDOM));

        assertThat(stopped).isEmpty();
    }

    @Test
    void aRemovedTargetIsNoLongerLookedUp() {
        Target db = target(DB, OFTEN, "vpc");
        rounds.put(db);
        rounds.put(target(WWW, OFTEN, "vpc"));
        awaitMoreRounds(DB);

        rounds.remove(db.id());
        awaitMoreRounds(WWW);
        long afterRemoval = lookups(DB);
        awaitMoreRounds(WWW);

        assertThat(lookups(DB)).isEqualTo(afterRemoval);
        assertThat(stopped).containsExactly(Observation.key("vpc", db.question()));
    }

    @Test
    void aLookupThatStillWaitsIsNotDoubled() {
        inside.onUdp(arrival -> {
            if (arrival.name().equals(WWW)) {
                arrival.send(arrival.reply().address("10.0.0.1"));
            }
        });
        rounds.put(target(DB, OFTEN, "vpc"));
        rounds.put(target(WWW, OFTEN, "vpc"));

        await().until(() -> lookups(DB) > 0);
        awaitMoreRounds(WWW);

        assertThat(lookups(DB)).isEqualTo(1);
    }

    @Test
    void targetsMoveToNewVantages() {
        Target www = target(WWW, SELDOM);
        rounds.put(www);

        rounds.useVantages(List.of(vantage(Vantage.Kind.CLUSTER, inside)));

        await().untilAsserted(
                        () -> assertThat(seen).extracting(Observation::vantage).contains("cluster"));
        assertThat(stopped)
                .containsExactlyInAnyOrder(
                        Observation.key("public", www.question()), Observation.key("vpc", www.question()));
    }

    private void awaitMoreRounds(String name) {
        long before = lookups(name);
        await().until(() -> lookups(name) >= before + 5);
    }

    private long lookups(String name) {
        return Collections.frequency(inside.namesAsked(), name);
    }

    private Resolvers vantage(Vantage.Kind kind, ScriptedServer resolver) {
        var vantage = new Vantage(
                kind.word(), kind, null, Map.of(), ResolvConf.of(List.of(resolver.address())), List.of(), false);
        return new Resolvers(client, vantage, 1000, Duration.ofMinutes(5));
    }

    private static Target target(String name, Duration interval, String... from) {
        return new Target(
                Name.of(name), RecordType.A, true, List.of(from), Expectation.ANYTHING, null, interval, null, Map.of());
    }
}
