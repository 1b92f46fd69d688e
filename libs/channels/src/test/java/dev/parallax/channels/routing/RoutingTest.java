package dev.parallax.channels.routing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.config.ConfigurationFile;
import dev.parallax.core.config.Purpose;
import dev.parallax.core.incident.Severity;
import dev.parallax.testing.alerts.IncidentStory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoutingTest {
    private static final String RECEIVERS = """
            receivers:
              - {name: ops, type: slack, url: "https://hooks.example.com/ops"}
              - {name: audit, type: webhook, url: "https://hooks.example.com/audit"}
            """;

    @TempDir
    Path folder;

    private Set<String> receivers(Severity severity, String routes) throws IOException {
        Path file = Files.writeString(folder.resolve("parallax.yaml"), RECEIVERS + routes);
        return Routing.receiversOf(
                new IncidentStory().reaching("far.example.org").opens(severity),
                ConfigurationFile.read(file, Purpose.NOTIFIER, Map.of()));
    }

    @Test
    void withoutRoutesEveryoneGetsAllButInfo() throws IOException {
        assertThat(receivers(Severity.CRITICAL, "")).containsOnly("ops", "audit");
        assertThat(receivers(Severity.WARNING, "")).containsOnly("ops", "audit");
        assertThat(receivers(Severity.INFO, "")).isEmpty();
    }

    @Test
    void everyMatchingRouteSends() throws IOException {
        assertThat(receivers(Severity.CRITICAL, """
                routes:
                  - {match: {severity: critical}, receivers: [ops]}
                  - {match: {vantage: public}, receivers: [ops, audit]}
                """)).containsExactlyInAnyOrder("ops", "audit");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CRITICAL | cause: [lame-delegation, private-zone-only] | true
            CRITICAL | cause: lame-delegation                      | false
            CRITICAL | subject: Corp.Example.com.                  | true
            CRITICAL | subject: example.com                        | false
            CRITICAL | scope: Z0A1B2C3                             | true
            CRITICAL | scope: Z9                                   | false
            CRITICAL | vantage: prod                               | false
            CRITICAL | name: "*.Example.com"                       | true
            CRITICAL | name: "d*.*p.*.com"                         | true
            CRITICAL | name: db.corp.example.com                   | true
            CRITICAL | name: "*.org"                               | true
            CRITICAL | name: "*.corp"                              | false
            CRITICAL | name: "corp.*"                              | false
            CRITICAL | labels: {team: search}                      | true
            CRITICAL | labels: {team: search, env: prod}           | false
            CRITICAL | vantage: public, severity: warning          | false
            INFO     | cause: private-zone-only                    | false
            INFO     | severity: [info, critical]                  | true
            """)
    void matchesWhenEveryPartHolds(Severity severity, String match, boolean sent) throws IOException {
        assertThat(receivers(severity, "routes: [{match: {" + match + "}, receivers: [ops]}]"))
                .isEqualTo(sent ? Set.of("ops") : Set.of());
    }
}
