package dev.parallax.stories.incidents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.parallax.core.incident.Incident;
import dev.parallax.simulator.dns.Zone;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** More names than stay in focus. */
class FocusTest extends MonitoredStory {
    private static final int NAMES = 60;

    private final Zone large = world.domain("example.com").ttl(Duration.ZERO).negativeTtl(Duration.ZERO);
    private final Zone small = world.domain("example.net").ttl(Duration.ZERO).a("www", "198.51.100.10");

    @BeforeEach
    void watchMany() {
        sample = 2;
        publicVantage().caching(false);
        for (int i = 0; i < NAMES; i++) {
            large.a("n" + i, "198.51.100.10");
            watch("{name: n" + i + ".example.com, expect: [198.51.100.0/24], labels: {team: t" + i % 3 + "}}");
        }
        watch("www.example.net");
    }

    @Test
    void faultsOfNamesOutOfFocusAreFoundWithoutJudgingTheRest() {
        startHealthy();

        large.remove("n17").a("n41", "203.0.113.9");
        assertThat(monitor.runUntil(() -> monitor.incidents().size() == 2)).isLessThan(Duration.ofSeconds(15));
        assertThat(monitor.incidents())
                .extracting(Incident::cause, Incident::subject)
                .containsExactlyInAnyOrder(
                        tuple("record-missing", "n17.example.com"), tuple("unexpected-answer", "n41.example.com"));

        large.a("n17", "198.51.100.10").a("n41", "198.51.100.10");
        monitor.runUntil(() -> monitor.incidents().isEmpty());
        assertThat(monitor.alerts())
                .containsExactlyInAnyOrder(
                        "opened record-missing",
                        "opened unexpected-answer",
                        "recovered record-missing",
                        "recovered unexpected-answer");
        assertThat(monitor.mostJudged()).isEqualTo(4);
    }

    @Test
    void aChangedExpectationIsHeldAgainstTheAnswerThatIsKnown() {
        startHealthy();

        unwatch("www.example.net");
        watch("{name: www.example.net, expect: [192.0.2.1]}");
        monitor.reload(configuration());

        assertThat(monitor.nextAlert().cause()).isEqualTo("unexpected-answer");
    }

    @Test
    void oneBadDelegationIsOneAlertWithEveryName() {
        startHealthy();

        world.delegate("example.com", strangers());
        monitor.runFor(MINUTE);
        assertThat(monitor.incidents())
                .singleElement()
                .extracting(Incident::nameCount)
                .isEqualTo(NAMES);
        world.delegate(large);
        monitor.runFor(MINUTE);

        assertThat(monitor.alerts()).containsExactly("opened lame-delegation", "recovered lame-delegation");
    }

    @Test
    void theSweepFindsWhatRotsInAZoneOutOfFocus() {
        startHealthy();

        world.delegate("example.net", small.servers().get(0), strangers()[0]);

        assertThat(monitor.nextAlert().subject()).isEqualTo("example.net");
        world.delegate(small);
        assertThat(monitor.nextAlert().resolution()).isEqualTo(Incident.Resolution.RECOVERED);
    }

    @Test
    void aWarningOnAZoneListsAllOfItsNamesWithoutHoldingThemInFocus() {
        world.delegate("example.com", large.servers().get(0), strangers()[0]);
        start();
        Incident warning = monitor.nextAlert();
        monitor.runFor(MINUTE.multipliedBy(2));

        assertThat(warning.nameCount()).isEqualTo(NAMES);
        assertThat(warning.labels().get("team")).containsExactly("t0", "t1", "t2");
        assertThat(monitor.alerts()).containsExactly("opened registrar-ns-mismatch");
        assertThat(monitor.mostJudged()).isLessThan(15);
    }

    @Test
    void aMuchWiderReachIsOneUpdateAndOneMoreNameIsNone() {
        Zone hiding = world.privateZone("example.com", PROD).ttl(Duration.ZERO).negativeTtl(Duration.ZERO);

        vpcVantage("prod", PROD);
        IntStream.range(1, NAMES).forEach(i -> hiding.a("n" + i, "198.51.100.10"));
        start();
        assertThat(monitor.nextAlert().nameCount()).isEqualTo(1);
        monitor.runFor(MINUTE);

        hiding.remove("n1");
        monitor.runFor(Duration.ofSeconds(15));
        assertThat(monitor.alerts()).containsExactly("opened private-zone-shadows-public");
        assertThat(monitor.spreads())
                .singleElement()
                .extracting(incident -> incident.labels().get("team"))
                .isEqualTo(List.of("t0", "t1"));
        IntStream.range(2, NAMES).forEach(i -> hiding.remove("n" + i));
        monitor.runFor(MINUTE);

        assertThat(monitor.alerts())
                .containsExactly("opened private-zone-shadows-public", "updated private-zone-shadows-public");
        assertThat(monitor.incidents())
                .singleElement()
                .extracting(Incident::nameCount)
                .isEqualTo(NAMES);
    }
}
