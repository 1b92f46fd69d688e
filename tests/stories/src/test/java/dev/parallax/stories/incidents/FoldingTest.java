package dev.parallax.stories.incidents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.parallax.core.event.Task;
import dev.parallax.core.incident.Incident;
import dev.parallax.simulator.dns.Resolver;
import dev.parallax.simulator.dns.Zone;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FoldingTest extends MonitoredStory {
    private final Zone zone = world.domain("example.com").ttl(Duration.ZERO).negativeTtl(Duration.ZERO);
    private final Zone other = world.domain("example.net").ttl(Duration.ZERO).a("pay", "198.51.100.10");

    @BeforeEach
    void watchAnotherZone() {
        publicVantage().caching(false);
        watch("pay.example.net");
    }

    @Test
    void oneEditIsOneIncidentThatShrinksAndCloses() {
        startWith(8);

        delete(0, 6);
        Incident opened = monitor.nextAlert();
        restore(0, 4);
        monitor.runUntil(() -> monitor.incidents().get(0).nameCount() == 2);
        restore(4, 6);
        Incident closed = monitor.nextAlert();

        assertThat(opened)
                .extracting(Incident::cause, Incident::subject, Incident::nameCount)
                .containsExactly("record-missing", "example.com", 6);
        assertThat(opened.summary())
                .startsWith("One fault affects 6 names under example.com. For example: n0.example.com has no A record");
        assertThat(closed.nameCount()).isEqualTo(6);
        assertThat(closed.summary()).isEqualTo(opened.summary());
        assertThat(monitor.alerts()).containsExactly("opened record-missing", "recovered record-missing");
    }

    @Test
    void fourStayApart() {
        startWith(8);

        delete(0, 4);
        monitor.runFor(Duration.ofSeconds(20));

        assertThat(monitor.incidents())
                .extracting(Incident::subject)
                .containsExactlyInAnyOrder("n0.example.com", "n1.example.com", "n2.example.com", "n3.example.com");
    }

    @Test
    void aLaterFailureInTheZoneAlertsByItself() {
        startWith(6);
        delete(0, 5);
        monitor.nextAlert();
        monitor.runFor(Duration.ofSeconds(30));

        delete(5, 6);

        assertThat(monitor.nextAlert().subject()).isEqualTo("n5.example.com");
        assertThat(monitor.incidents()).extracting(Incident::nameCount).containsExactly(5, 1);
    }

    @Test
    void theFirstOfABurstHandsOverToTheFold() {
        startWith(6);
        delete(0, 1);
        monitor.nextAlert();

        delete(1, 6);
        monitor.runFor(Duration.ofSeconds(20));

        assertThat(monitor.alerts())
                .containsExactly("opened record-missing", "opened record-missing", "superseded record-missing");
        assertThat(monitor.incidents())
                .extracting(Incident::subject, Incident::nameCount)
                .containsExactly(tuple("example.com", 6));
    }

    @Test
    void theFirstNameWaitsForSlowTracesOfTheOthers() {
        startWith(6);
        monitor.lose(task -> task instanceof Task.TraceName trace
                && !trace.question().name().text().startsWith("n0."));
        delete(0, 6);
        monitor.runFor(Duration.ofSeconds(16));

        monitor.lose(task -> false);
        monitor.runFor(Duration.ofSeconds(20));

        assertThat(monitor.alerts()).containsExactly("opened record-missing");
        assertThat(monitor.lastAlertOf("record-missing").nameCount()).isEqualTo(6);
    }

    @Test
    void aSampleStandsForAStormAndAnotherFaultGetsThrough() {
        startWith(60);
        monitor.lose(task -> task instanceof Task.TraceName trace
                && trace.question().name().text().matches("n[2-9]\\d\\..*"));

        delete(0, 60);
        Incident storm = monitor.nextAlert();
        other.remove("pay");

        assertThat(monitor.runUntil(() -> monitor.alerts().size() == 2)).isLessThan(Duration.ofSeconds(13));
        assertThat(storm).extracting(Incident::cause, Incident::nameCount).containsExactly("record-missing", 60);
        assertThat(monitor.incidents()).extracting(Incident::subject).containsExactly("example.com", "pay.example.net");
        assertThat(storm.evidence()).anyMatch(line -> line.startsWith("A sample of the names was investigated"));
        assertThat(monitor.alerts()).containsExactly("opened record-missing", "opened record-missing");
    }

    @Test
    void aStormIsJudgedInOnlySomeRoundsAndStillEnds() {
        sample = 2;
        startWith(20);
        delete(0, 20);
        monitor.nextAlert();
        monitor.runFor(Duration.ofSeconds(15));

        assertThat(monitor.judgedInLast(8)).filteredOn(names -> names >= 20).hasSize(2);
        restore(0, 20);
        monitor.runUntil(() -> monitor.incidents().isEmpty());
        assertThat(monitor.alerts()).containsExactly("opened record-missing", "recovered record-missing");
    }

    @Test
    void withoutThePublicProbeUnexplainedNamesOfAllZonesAreOneAlert() {
        Resolver inside = vpcVantage("prod", PROD).caching(false);
        startWith(2);
        monitor.stopProbe("public");
        monitor.nextAlert();

        inside.loseUpstream();
        monitor.runFor(MINUTE);

        assertThat(monitor.alerts()).containsExactly("opened vantage-silent", "opened unexplained");
        assertThat(monitor.lastAlertOf("unexplained").summary())
                .isEqualTo("While the probe at public is silent, nothing shows the cause for 3 names.");
    }

    private void startWith(int names) {
        restore(0, names);
        IntStream.range(0, names).forEach(i -> watch("n" + i + ".example.com"));
        startHealthy();
    }

    private void delete(int from, int to) {
        IntStream.range(from, to).forEach(i -> zone.remove("n" + i));
    }

    private void restore(int from, int to) {
        IntStream.range(from, to).forEach(i -> zone.a("n" + i, "198.51.100.10"));
    }
}
