package dev.parallax.probe.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.dns.ServerAddress;
import dev.parallax.core.fact.Fact;
import dev.parallax.core.fact.Observation;
import dev.parallax.core.fact.Report;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class OutboundTest {
    private static final Instant START = Instant.parse("2030-01-31T03:00:00Z");
    private static final Observation WWW = seen("www", "192.0.2.1", 60);
    private static final Observation WWW_MOVED = seen("www", "192.0.2.2", 60);

    private Instant now = START;
    private final InstantSource time = () -> now;
    private final Outbound outbound = new Outbound(time.withZone(ZoneOffset.UTC));

    @Test
    void publishesTheFirstResultAndEachChange() throws InterruptedException {
        assertThat(publishedAfterOffering(WWW)).containsExactly(WWW);
        assertThat(publishedAfterOffering(WWW)).isEmpty();
        assertThat(publishedAfterOffering(WWW_MOVED)).containsExactly(WWW_MOVED);
    }

    @Test
    void aTtlThatCountsDownIsNoChange() throws InterruptedException {
        publishedAfterOffering(WWW);

        assertThat(publishedAfterOffering(seen("www", "192.0.2.1", 30))).isEmpty();
    }

    @Test
    void doubtAndItsEndAreChanges() throws InterruptedException {
        publishedAfterOffering(WWW);

        outbound.offer(WWW, true);
        assertThat(waiting()).hasSize(1);
        outbound.offer(WWW, true);
        assertThat(waiting()).isEmpty();
        assertThat(publishedAfterOffering(WWW)).containsExactly(WWW);
    }

    @Test
    void repeatsAnUnchangedResultAsASummary() throws InterruptedException {
        publishedAfterOffering(WWW);

        now = START.plus(Outbound.SUMMARY_EVERY).minusSeconds(1);
        assertThat(publishedAfterOffering(WWW)).isEmpty();
        now = START.plus(Outbound.SUMMARY_EVERY);
        assertThat(publishedAfterOffering(WWW)).containsExactly(WWW);
        assertThat(publishedAfterOffering(WWW)).isEmpty();
    }

    @Test
    void aClockThatIsSetBackDoesNotEndTheSummaries() throws InterruptedException {
        publishedAfterOffering(WWW);
        now = START.minus(Duration.ofDays(1));

        assertThat(publishedAfterOffering(WWW)).containsExactly(WWW);
    }

    @Test
    void aForgottenResultIsNewAgain() throws InterruptedException {
        publishedAfterOffering(WWW);
        outbound.forget(WWW.key());

        assertThat(publishedAfterOffering(WWW)).containsExactly(WWW);
    }

    @Test
    void aRequestIsAnsweredEvenIfNothingChanged() throws InterruptedException {
        publishedAfterOffering(WWW);
        outbound.add(WWW, START);

        assertThat(waiting()).containsExactly(new Report(WWW, now, START));
    }

    @Test
    void holdsOnlyTheLatestOfEachKeyWhileKafkaIsAway() throws InterruptedException {
        for (int round = 1; round <= 200; round++) {
            for (String host : List.of("a", "b", "c")) {
                outbound.offer(seen(host, "192.0.2." + round, 60), false);
            }
            outbound.putBack(outbound.take(2));
        }

        assertThat(waiting())
                .extracting(Report::fact)
                .containsExactlyInAnyOrder(
                        seen("a", "192.0.2.200", 60), seen("b", "192.0.2.200", 60), seen("c", "192.0.2.200", 60));
    }

    @Test
    void whatIsPutBackYieldsToANewerResultWhichAnswersItsRequest() throws InterruptedException {
        outbound.add(WWW, START);
        List<Report> unsent = outbound.take(10);
        now = START.plusSeconds(5);
        outbound.offer(WWW_MOVED, false);

        outbound.putBack(unsent);

        assertThat(waiting()).containsExactly(new Report(WWW_MOVED, now, START));
    }

    @Test
    void wakesATakerThatWaits() throws Exception {
        var taken = new FutureTask<>(() -> outbound.take(10));
        var taker = new Thread(taken);
        taker.start();
        await().until(() -> taker.getState() == Thread.State.WAITING);

        outbound.offer(WWW, false);

        assertThat(taken.get()).extracting(Report::fact).containsExactly(WWW);
    }

    private List<Fact> publishedAfterOffering(Observation observation) throws InterruptedException {
        outbound.offer(observation, false);
        return waiting().stream().map(Report::fact).toList();
    }

    /** Taking blocks while nothing waits, so a marker goes in first. */
    private List<Report> waiting() throws InterruptedException {
        Observation marker = seen("marker", "192.0.2.255", 0);
        outbound.add(marker, null);
        return outbound.take(Integer.MAX_VALUE).stream()
                .filter(report -> !report.fact().equals(marker))
                .toList();
    }

    private static Observation seen(String host, String address, long ttl) {
        var question = new Question(Name.of(host + ".example.com"), RecordType.A);
        var answer = new Outcome.Answer(List.of(), List.of(address), ttl);
        return new Observation(
                "public",
                question,
                question.name(),
                List.of(new Observation.Lookup(ServerAddress.parse("192.0.2.53"), answer, 1)));
    }
}
