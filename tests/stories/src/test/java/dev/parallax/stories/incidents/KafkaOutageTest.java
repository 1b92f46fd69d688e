package dev.parallax.stories.incidents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.simulator.dns.Resolver;
import dev.parallax.simulator.dns.Zone;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class KafkaOutageTest extends MonitoredStory {
    private static final List<String> PLACES = List.of("a", "b", "c", "d", "e", "f");

    private final Zone zone = world.domain("example.com")
            .ttl(Duration.ZERO)
            .negativeTtl(Duration.ZERO)
            .a("www", "198.51.100.10");

    @BeforeEach
    void watchFromSixPlaces() {
        Resolver resolver = world.resolver();
        PLACES.forEach(place -> vantage("name: " + place + ", kind: public", resolver));
        watch("www.example.com", "gone.example.com");
        start();
        monitor.nextAlert();
    }

    @Test
    void nothingOpensOrClosesAndWhatBrokeMeanwhileIsFoundAfterwards() {
        monitor.stopKafka();
        monitor.runFor(MINUTE);
        zone.remove("www");
        monitor.runFor(MINUTE);
        assertThat(monitor.alerts()).containsExactly("opened record-missing");

        monitor.startKafka();
        monitor.runFor(MINUTE);

        assertThat(monitor.alerts()).containsExactly("opened record-missing", "opened record-missing");
    }

    @Test
    void probesGetTimeToConnectAgainAndOneThatDoesNotIsSilent() {
        monitor.stopKafka();
        PLACES.forEach(monitor::stopProbe);
        monitor.runFor(MINUTE);

        monitor.startKafka();
        monitor.startProbe("a");
        monitor.runFor(Duration.ofSeconds(20));
        List.of("b", "c", "d", "e").forEach(monitor::startProbe);
        monitor.runFor(MINUTE);

        assertThat(monitor.alerts()).containsExactly("opened record-missing", "opened vantage-silent");
        assertThat(monitor.lastAlertOf("vantage-silent").subject()).isEqualTo("f");
    }

    @Test
    void manyProbesThatLoseTheirWayToKafkaAreOneIncident() {
        for (String place : PLACES) {
            monitor.stopProbe(place);
            monitor.runFor(Duration.ofSeconds(1));
        }
        monitor.runFor(MINUTE);
        PLACES.forEach(monitor::startProbe);
        monitor.runFor(MINUTE);

        assertThat(monitor.alerts())
                .containsExactly("opened record-missing", "opened vantage-silent", "recovered vantage-silent");
        assertThat(monitor.lastAlertOf("vantage-silent").vantages()).isEqualTo(PLACES);
    }
}
