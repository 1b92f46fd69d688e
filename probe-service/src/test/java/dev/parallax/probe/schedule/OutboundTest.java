package dev.parallax.probe.schedule;

import static dev.parallax.probe.Waiting.patiently;
import static dev.parallax.probe.schedule.Seen.HEARTBEAT;
import static dev.parallax.probe.schedule.Seen.drain;
import static dev.parallax.probe.schedule.Seen.seen;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.parallax.core.fact.Observation;
import dev.parallax.core.fact.Report;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class OutboundTest {
    private static final Instant START = Instant.parse("2030-01-31T03:00:00Z");
    private static final Observation WWW = seen("www", "192.0.2.1");
    private static final Observation WWW_MOVED = seen("www", "192.0.2.2");

    /** Its time stands still, as a coarse clock's does between two reports. */
    private final Outbound outbound = new Outbound(new SteadyClock(START, () -> 0));

    @Test
    void reportsOfOneProcessShareARunAndAreInStrictOrder() {
        outbound.add(WWW, null);
        Report first = drain(outbound).get(0);
        outbound.offerChange(WWW_MOVED);
        Report second = drain(outbound).get(0);
        var restarted = new Outbound(new SteadyClock(START, () -> 0));
        restarted.add(WWW, null);

        assertThat(second.observedAt()).isAfter(first.observedAt());
        assertThat(second.run())
                .isEqualTo(first.run())
                .isNotIn(0L, drain(restarted).get(0).run());
    }

    @Test
    void heartbeatsAndAnswersGoAheadOfChangesAndThoseAheadOfSummaries() throws InterruptedException {
        Observation summary = seen("summary", "192.0.2.1");
        Observation change = seen("change", "192.0.2.1");
        outbound.offerSummary(summary);
        outbound.offerSummary(WWW);
        outbound.offerChange(change);
        outbound.add(WWW_MOVED, START);
        outbound.add(HEARTBEAT, null);

        assertThat(outbound.take(10)).extracting(Report::fact).containsExactly(HEARTBEAT, WWW_MOVED, change, summary);
    }

    @Test
    void aSummaryThatReplacesAnAnswerKeepsItsPlaceAndItsRequest() throws InterruptedException {
        outbound.offerChange(seen("change", "192.0.2.1"));
        outbound.add(WWW, START);
        outbound.offerSummary(WWW_MOVED);

        assertThat(outbound.take(1))
                .extracting(Report::fact, Report::requestedAt)
                .containsExactly(tuple(WWW_MOVED, START));
    }

    @Test
    void holdsOnlyTheLatestOfEachKeyWhileKafkaIsAway() throws InterruptedException {
        for (int round = 1; round <= 200; round++) {
            for (String host : List.of("a", "b", "c")) {
                outbound.offerChange(seen(host, "192.0.2." + round));
            }
            outbound.putBack(outbound.take(2));
        }

        assertThat(drain(outbound))
                .extracting(Report::fact)
                .containsExactlyInAnyOrder(
                        seen("a", "192.0.2.200"), seen("b", "192.0.2.200"), seen("c", "192.0.2.200"));
    }

    @Test
    void whenFullItTakesOnlyWhatReplacesAReportOrWasAskedFor() {
        IntStream.range(0, Outbound.MOST_CHANGES).forEach(i -> outbound.offerChange(seen("n" + i, "192.0.2.1")));

        assertThat(outbound.offerChange(WWW)).isFalse();
        assertThat(outbound.offerChange(seen("n0", "192.0.2.2"))).isTrue();
        outbound.add(WWW, START);
        assertThat(outbound.size()).isEqualTo(Outbound.MOST_CHANGES + 1);
    }

    @Test
    void whatIsPutBackYieldsToANewerResultWhichAnswersItsRequest() throws InterruptedException {
        outbound.add(WWW, START);
        List<Report> unsent = outbound.take(10);
        outbound.offerChange(WWW_MOVED);

        outbound.putBack(unsent);

        assertThat(drain(outbound))
                .extracting(Report::fact, Report::requestedAt)
                .containsExactly(tuple(WWW_MOVED, START));
    }

    @Test
    void aSummaryWaitsForAReportThatWakesTheTaker() throws Exception {
        Observation summary = seen("summary", "192.0.2.1");
        outbound.offerSummary(summary);
        var taken = new FutureTask<>(() -> outbound.take(10));
        var taker = new Thread(taken);
        taker.start();
        patiently().until(() -> taker.getState() == Thread.State.WAITING);

        outbound.offerChange(WWW);

        assertThat(taken.get()).extracting(Report::fact).containsExactly(WWW, summary);
    }
}
