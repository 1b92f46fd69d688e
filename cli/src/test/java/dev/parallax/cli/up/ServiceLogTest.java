package dev.parallax.cli.up;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ServiceLogTest {
    private static final String TIME = "2026-01-02T03:04:05.678Z ";

    @Test
    void tellsTroubleAndOutagesFromTheRest() {
        String delivered = TIME + "INFO [dev.parallax.notifier.DeliverySender] Delivered";
        String away = TIME + "WARN [dev.parallax.messaging.worker.Worker.outage] Kafka is unavailable";

        assertThat(ServiceLog.troubleForTerminal(delivered)).isEmpty();
        assertThat(ServiceLog.troubleForTerminal(away)).contains("WARN Kafka is unavailable");
        assertThat(ServiceLog.isAboutAnOutage(delivered)).isFalse();
        assertThat(ServiceLog.isAboutAnOutage(away)).isTrue();
    }

    @Test
    void showsWhatParallaxSaysAndNotWhatItsLibrariesDo() {
        assertThat(ServiceLog.forTerminal(TIME + "INFO [dev.parallax.notifier.DeliverySender] Delivered [x]"))
                .contains("Delivered [x]");
        assertThat(ServiceLog.forTerminal(TIME + "WARN [dev.parallax.notifier.DeliverySender] Refused"))
                .contains("WARN Refused");
        assertThat(ServiceLog.forTerminal(TIME + "INFO [io.quarkus] Profile prod activated."))
                .isEmpty();
        assertThat(ServiceLog.forTerminal("\tat dev.parallax.notifier.DeliverySender.send(DeliverySender.java:1)"))
                .isEmpty();
    }
}
