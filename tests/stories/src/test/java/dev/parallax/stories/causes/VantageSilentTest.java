package dev.parallax.stories.causes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.config.Configuration;
import dev.parallax.core.incident.Incident;
import dev.parallax.core.incident.Severity;
import dev.parallax.stories.incidents.MonitoredStory;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class VantageSilentTest extends MonitoredStory {
    @BeforeEach
    void watchFromTwoPlaces() {
        world.domain("example.com").a("www", "198.51.100.10");
        publicVantage();
        vpcVantage("prod", PROD);
        watch("www.example.com");
        startHealthy();
    }

    @Test
    void aProbeStopsAndComesBack() {
        monitor.stopProbe("prod");
        Incident opened = monitor.nextAlert();
        monitor.startProbe("prod");
        monitor.runFor(Duration.ofSeconds(5));

        assertThat(opened.subject()).isEqualTo("prod");
        assertThat(opened.scope()).isNull();
        assertThat(opened.severity()).isEqualTo(Severity.WARNING);
        assertThat(opened.summary()).contains("The probe at prod has gone silent");
        assertThat(monitor.alerts()).containsExactly("opened vantage-silent", "recovered vantage-silent");
    }

    @Test
    void staysQuietWhileAProbeRestarts() {
        monitor.stopProbe("prod");
        monitor.runFor(Duration.ofSeconds(20));
        monitor.startProbe("prod");
        monitor.runFor(MINUTE);

        assertThat(monitor.alerts()).isEmpty();
    }

    @Test
    void retiringTheVantageClosesItsIncidentWithoutCallingItFixed() {
        monitor.stopProbe("prod");
        monitor.nextAlert();

        monitor.retire("prod");
        monitor.runFor(MINUTE.multipliedBy(4));

        assertThat(monitor.alerts()).containsExactly("opened vantage-silent", "removed vantage-silent");
    }

    @Test
    void aConfiguredProbeNeverReports() {
        Configuration without = configuration();
        vpcVantage("staging", STAGING);
        monitor.reload(configuration());

        monitor.runFor(MINUTE);
        assertThat(monitor.alerts()).as("while it may still be starting").isEmpty();
        Incident opened = monitor.nextAlert();
        monitor.reload(without);
        monitor.runFor(MINUTE);

        assertThat(opened.severity()).isEqualTo(Severity.WARNING);
        assertThat(opened.summary()).contains("No probe has ever reported from staging");
        assertThat(monitor.alerts()).containsExactly("opened vantage-silent", "removed vantage-silent");
    }
}
