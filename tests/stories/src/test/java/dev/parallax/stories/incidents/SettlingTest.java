package dev.parallax.stories.incidents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.parallax.core.incident.Incident;
import dev.parallax.core.incident.Severity;
import dev.parallax.simulator.dns.NameServer;
import dev.parallax.simulator.dns.Resolver;
import dev.parallax.simulator.dns.Zone;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SettlingTest extends MonitoredStory {
    private static final Duration SETTLE = Duration.ofSeconds(20);

    private final Zone zone = world.domain("example.com")
            .ttl(Duration.ZERO)
            .negativeTtl(Duration.ZERO)
            .a("www", "198.51.100.10");
    private final Resolver inside = vpcVantage("prod", PROD).caching(false);

    @BeforeEach
    void watchOneName() {
        publicVantage().caching(false);
        watch("www.example.com");
    }

    @Test
    void aBlipIsHistoryAndNoAlert() {
        startHealthy();

        blip();
        monitor.runFor(MINUTE);

        assertThat(monitor.alerts()).isEmpty();
        assertThat(monitor.spreads()).isEmpty();
        assertThat(monitor.history())
                .extracting(Incident::cause, Incident::severity, Incident::resolution)
                .containsExactly(tuple("resolver-upstream-failure", Severity.INFO, Incident.Resolution.RECOVERED));
    }

    @Test
    void whatLastsIsRecordedAtOnceAndAlertsAfterTheWait() {
        startHealthy();

        inside.loseUpstream();
        monitor.runUntil(() -> !monitor.incidents().isEmpty());
        Incident recorded = monitor.incidents().get(0);
        monitor.restartDiagnosis();
        Incident alerted = monitor.nextAlert();

        assertThat(recorded.severity()).isEqualTo(Severity.INFO);
        assertThat(alerted.id()).isEqualTo(recorded.id());
        assertThat(alerted.severity()).isEqualTo(Severity.CRITICAL);
        assertThat(alerted.flapping()).isFalse();
        assertThat(Duration.between(recorded.openedAt(), alerted.updatedAt()))
                .isBetween(SETTLE.minusSeconds(2), SETTLE.plusSeconds(2));
    }

    @Test
    void noWaitAlertsAtOnce() {
        configure("diagnosis: {settle: 0s}");
        startHealthy();

        blip();

        assertThat(monitor.alerts())
                .containsExactly("opened resolver-upstream-failure", "recovered resolver-upstream-failure");
    }

    @Test
    void theFourthBlipIsAFlappingIncident() {
        startHealthy();

        IntStream.range(0, 3).forEach(unused -> blip());
        assertThat(monitor.alerts()).isEmpty();
        inside.loseUpstream();
        assertThat(monitor.runUntil(() -> !monitor.alerts().isEmpty())).isLessThan(Duration.ofSeconds(13));
        inside.recover();
        monitor.runUntil(() -> monitor.incidents().isEmpty());

        assertThat(monitor.alerts())
                .containsExactly("opened resolver-upstream-failure", "recovered resolver-upstream-failure");
        assertThat(monitor.history())
                .singleElement()
                .extracting(Incident::flapping)
                .isEqualTo(true);
    }

    @Test
    void blipsThatAreFarApartDoNotAddUp() {
        configure("diagnosis: {flap-window: 1m}");
        startHealthy();

        for (int i = 0; i < 4; i++) {
            blip();
            monitor.runFor(Duration.ofSeconds(20));
        }

        assertThat(monitor.alerts()).isEmpty();
    }

    @Test
    void aBlipAfterAnOutageIsNoAlertAndLeavesItsHistoryCritical() {
        startHealthy();
        inside.loseUpstream();
        monitor.nextAlert();
        inside.recover();
        monitor.nextAlert();

        blip();

        assertThat(monitor.alerts()).hasSize(2);
        assertThat(monitor.history())
                .singleElement()
                .extracting(Incident::severity)
                .isEqualTo(Severity.CRITICAL);
    }

    @Test
    void aChangeOfCauseDoesNotStartTheWaitAgain() {
        startHealthy();
        inside.loseUpstream();
        monitor.runUntil(() -> !monitor.incidents().isEmpty());

        inside.refuse();

        assertThat(monitor.runUntil(() -> !monitor.alerts().isEmpty())).isLessThan(SETTLE.plusSeconds(2));
        assertThat(monitor.alerts()).containsExactly("opened resolver-refuses");
    }

    @Test
    void aDeletedRecordDoesNotWait() {
        startHealthy();

        zone.remove("www");

        assertThat(monitor.runUntil(() -> !monitor.alerts().isEmpty())).isLessThan(Duration.ofSeconds(13));
    }

    @Test
    void aSecondaryGetsTwoMinutesWhileLookupsWork() {
        zone.servers().get(1).serve(zone.copy());
        zone.a("www", "198.51.100.11");
        start();

        assertThat(monitor.runUntil(() -> !monitor.alerts().isEmpty()))
                .isBetween(MINUTE.multipliedBy(2), Duration.ofSeconds(135));
        assertThat(monitor.alerts()).containsExactly("opened nameservers-out-of-sync");
    }

    @Test
    void aWarningDoesNotTurnCriticalForABlip() {
        NameServer good = zone.servers().get(0);
        zone.servers().get(1).fail();
        start();
        monitor.nextAlert();

        good.fail();
        monitor.runFor(Duration.ofSeconds(12));
        good.recover();
        monitor.runFor(MINUTE);
        assertThat(monitor.alerts()).containsExactly("opened lame-delegation");

        good.fail();
        assertThat(monitor.nextAlert().severity()).isEqualTo(Severity.CRITICAL);
    }

    @Test
    void itHasNotRecoveredWhileAShareOfLookupsFails() {
        Resolver broken = world.resolver();
        Resolver sound = world.resolver();
        broken.fail();
        startHealthy();
        inside.forward(".", broken);
        monitor.nextAlert();

        inside.forward(".", sound, sound, sound, broken);
        monitor.runFor(MINUTE);
        assertThat(monitor.alerts()).containsExactly("opened resolver-upstream-failure");

        inside.forward(".", sound);
        assertThat(monitor.nextAlert().resolution()).isEqualTo(Incident.Resolution.RECOVERED);
    }

    private void blip() {
        inside.loseUpstream();
        monitor.runUntil(() -> !monitor.incidents().isEmpty());
        inside.recover();
        monitor.runUntil(() -> monitor.incidents().isEmpty());
    }
}
