package dev.parallax.collectors.schedule;

import static dev.parallax.collectors.schedule.SampleFacts.HEARTBEAT;
import static dev.parallax.collectors.schedule.SampleFacts.drain;
import static dev.parallax.collectors.schedule.SampleFacts.seen;
import static dev.parallax.testing.Waiting.patiently;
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
class ReportQueueTest {
    private static final Instant START = Instant.parse("2030-01-31T03:00:00Z");
    private static final Observation WWW = seen("www", "192.0.2.1");
    private static final Observation WWW_MOVED = seen("www", "192.0.2.2");

    /** Its time stands still, as a coarse clock's does between two reports. */
    private final ReportQueue reportQueue = new ReportQueue(new SteadyClock(START, () -> 0));

    @Test
    void reportsOfOneProcessShareARunAndAreInStrictOrder() {
        reportQueue.add(WWW, null);
        Report first = drain(reportQueue).get(0);
        reportQueue.offerChange(WWW_MOVED);
        Report second = drain(reportQueue).get(0);
        var restarted = new ReportQueue(new SteadyClock(START, () -> 0));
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
        reportQueue.offerSummary(summary);
        reportQueue.offerSummary(WWW);
        reportQueue.offerChange(change);
        reportQueue.add(WWW_MOVED, START);
        reportQueue.add(HEARTBEAT, null);

        assertThat(reportQueue.take(10))
                .extracting(Report::fact)
                .containsExactly(HEARTBEAT, WWW_MOVED, change, summary);
    }

    @Test
    void aSummaryThatReplacesAnAnswerKeepsItsPlaceAndItsRequest() throws InterruptedException {
        reportQueue.offerChange(seen("change", "192.0.2.1"));
        reportQueue.add(WWW, START);
        reportQueue.offerSummary(WWW_MOVED);

        assertThat(reportQueue.take(1))
                .extracting(Report::fact, Report::requestedAt)
                .containsExactly(tuple(WWW_MOVED, START));
    }

    @Test
    void holdsOnlyTheLatestOfEachKeyWhileKafkaIsAway() throws InterruptedException {
        for (int round = 1; round <= 200; round++) {
            for (String host : List.of("a", "b", "c")) {
                reportQueue.offerChange(seen(host, "192.0.2." + round));
            }
            reportQueue.putBack(reportQueue.take(2));
        }

        assertThat(drain(reportQueue))
                .extracting(Report::fact)
                .containsExactlyInAnyOrder(
                        seen("a", "192.0.2.200"), seen("b", "192.0.2.200"), seen("c", "192.0.2.200"));
    }

    @Test
    void whenFullItTakesOnlyWhatReplacesAReportOrWasAskedFor() {
        IntStream.range(0, ReportQueue.MOST_CHANGES).forEach(i -> reportQueue.offerChange(seen("n" + i, "192.0.2.1")));

        assertThat(reportQueue.offerChange(WWW)).isFalse();
        assertThat(reportQueue.offerChange(seen("n0", "192.0.2.2"))).isTrue();
        reportQueue.add(WWW, START);
        assertThat(reportQueue.size()).isEqualTo(ReportQueue.MOST_CHANGES + 1);
    }

    @Test
    void whatIsPutBackYieldsToANewerResultWhichAnswersItsRequest() throws InterruptedException {
        reportQueue.add(WWW, START);
        List<Report> unsent = reportQueue.take(10);
        reportQueue.offerChange(WWW_MOVED);

        reportQueue.putBack(unsent);

        assertThat(drain(reportQueue))
                .extracting(Report::fact, Report::requestedAt)
                .containsExactly(tuple(WWW_MOVED, START));
    }

    @Test
    void aSummaryWaitsForAReportThatWakesTheTaker() throws Exception {
        Observation summary = seen("summary", "192.0.2.1");
        reportQueue.offerSummary(summary);
        var taken = new FutureTask<>(() -> reportQueue.take(10));
        var taker = new Thread(taken);
        taker.start();
        patiently().until(() -> taker.getState() == Thread.State.WAITING);

        reportQueue.offerChange(WWW);

        assertThat(taken.get()).extracting(Report::fact).containsExactly(WWW, summary);
    }
}
