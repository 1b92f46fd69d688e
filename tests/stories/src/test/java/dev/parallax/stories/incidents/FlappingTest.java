package dev.parallax.stories.incidents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.incident.Incident;
import dev.parallax.core.incident.Severity;
import dev.parallax.simulator.dns.NameServer;
import dev.parallax.simulator.dns.Zone;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FlappingTest extends MonitoredStory {
    private final Zone zone = world.domain("example.com")
            .ttl(Duration.ZERO)
            .negativeTtl(Duration.ZERO)
            .a("www", "198.51.100.10");

    @BeforeEach
    void watchOneName() {
        publicVantage().caching(false);
        watch("www.example.com");
    }

    @Test
    void aFaultThatComesAndGoesIsOneIncidentUntilItStaysAway() {
        startHealthy();
        zone.remove("www");
        Incident first = monitor.nextAlert();
        for (int i = 0; i < 4; i++) {
            zone.a("www", "198.51.100.10");
            monitor.runFor(Duration.ofSeconds(20));
            zone.remove("www");
            monitor.runFor(Duration.ofSeconds(20));
        }
        zone.a("www", "198.51.100.10");
        Instant repaired = clock.instant();
        Incident last = monitor.nextAlert();

        assertThat(monitor.alerts())
                .containsExactly(
                        "opened record-missing",
                        "recovered record-missing",
                        "opened record-missing",
                        "recovered record-missing");
        assertThat(first.flapping()).isFalse();
        assertThat(last.flapping()).isTrue();
        assertThat(last.id()).isEqualTo(first.id());
        assertThat(last.openedAt()).isEqualTo(first.openedAt());
        assertThat(last.resolvedAt()).isBetween(repaired.plus(MINUTE), repaired.plus(MINUTE.multipliedBy(2)));
    }

    @Test
    void aWindowOfZeroMakesEachReturnANewIncident() {
        configure("diagnosis: {flap-window: 0s}");
        startHealthy();
        zone.remove("www");
        Incident first = monitor.nextAlert();
        zone.a("www", "198.51.100.10");
        monitor.nextAlert();

        zone.remove("www");
        Incident second = monitor.nextAlert();

        assertThat(second.id()).isNotEqualTo(first.id());
        assertThat(second.flapping()).isFalse();
    }

    @Test
    void aSeverityThatGoesUpAndDownStaysUp() {
        NameServer good = zone.servers().get(0);
        zone.servers().get(1).refuse();
        start();
        Incident first = monitor.nextAlert();
        for (int i = 0; i < 3; i++) {
            good.refuse();
            monitor.runFor(Duration.ofSeconds(20));
            good.recover();
            monitor.runFor(Duration.ofSeconds(20));
        }

        assertThat(monitor.alerts())
                .containsExactly(
                        "opened lame-delegation",
                        "updated lame-delegation",
                        "updated lame-delegation",
                        "updated lame-delegation");
        assertThat(monitor.incidents()).singleElement().satisfies(incident -> {
            assertThat(incident.id()).isEqualTo(first.id());
            assertThat(incident.severity()).isEqualTo(Severity.CRITICAL);
            assertThat(incident.flapping()).isTrue();
        });
    }
}
