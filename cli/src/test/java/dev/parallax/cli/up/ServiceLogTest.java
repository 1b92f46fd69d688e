package dev.parallax.cli.up;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ServiceLogTest {
    private static final String TIME = "2026-01-02T03:04:05.678Z ";

    @Test
    void showsWhatParallaxSaysAndNotWhatItsLibrariesDo() {
        assertThat(ServiceLog.forTerminal(TIME + "INFO [dev.parallax.notifier.Courier] Delivered [x]"))
                .contains("Delivered [x]");
        assertThat(ServiceLog.forTerminal(TIME + "WARN [dev.parallax.notifier.Courier] Refused"))
                .contains("WARN Refused");
        assertThat(ServiceLog.forTerminal(TIME + "INFO [io.quarkus] Profile prod activated."))
                .isEmpty();
        assertThat(ServiceLog.forTerminal("\tat dev.parallax.notifier.Courier.send(Courier.java:1)"))
                .isEmpty();
    }
}
