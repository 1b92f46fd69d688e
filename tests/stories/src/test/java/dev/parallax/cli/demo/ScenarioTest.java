package dev.parallax.cli.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.config.ConfigurationFile;
import dev.parallax.core.config.Purpose;
import dev.parallax.core.dns.Name;
import dev.parallax.stories.causes.VirtualClock;
import dev.parallax.stories.incidents.InMemoryFleet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The demo's company and faults under the real collectors and rules, in virtual time. */
class ScenarioTest {
    private final VirtualClock clock = new VirtualClock();
    private final DemoCompany company = new DemoCompany(clock);
    private final List<Fault> faults = new Faults(company).all();
    private InMemoryFleet monitor;

    @TempDir
    Path directory;

    @BeforeEach
    void writeFiles() throws IOException {
        var files = new DemoFiles(directory);
        files.write(company, "http://127.0.0.1:1");
        // This JVM has the tests' credentials, and cannot be given the variable that leads to the profile.
        Files.writeString(
                files.configuration(), Files.readString(files.configuration()).replace("profile: parallax-demo, ", ""));
    }

    private void startMonitor() {
        monitor = new InMemoryFleet(
                ConfigurationFile.read(new DemoFiles(directory).configuration(), Purpose.UP, Map.of()), clock);
        monitor.awaitCluster(state -> true);
    }

    @AfterEach
    void close() {
        monitor.close();
        company.close();
    }

    @Test
    void everyFaultGetsItsCauseAndNoOtherAndRecoversWithItsRepair() {
        faults.forEach(fault -> fault.damage().change().run());
        startMonitor();

        monitor.runUntil(() -> monitor.incidents().size() >= faults.size()
                && monitor.incidents().stream().allMatch(incident -> incident.nameCount() > 0));

        assertThat(faults).allMatch(fault -> monitor.incidents().stream().anyMatch(fault::isReportedBy));
        assertThat(monitor.lastAlertOf("controller-rbac-denied").names())
                .map(Name::toString)
                .containsExactly("returns.example.com");

        faults.forEach(fault -> fault.repair().change().run());
        monitor.runUntil(() -> monitor.incidents().isEmpty());

        assertThat(monitor.alerts())
                // A warning until the name that it withholds has been discovered.
                .filteredOn(alert -> !alert.equals("updated controller-rbac-denied"))
                .containsExactlyInAnyOrderElementsOf(faults.stream()
                        .flatMap(fault -> Stream.of("opened " + fault.cause(), "recovered " + fault.cause()))
                        .toList());
    }
}
