package dev.parallax.channels.routing;

import static dev.parallax.testing.alerts.IncidentStory.START;
import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.config.Configuration;
import dev.parallax.core.config.ConfigurationFile;
import dev.parallax.core.config.Purpose;
import dev.parallax.core.event.IncidentEvent;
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
        IncidentEvent event = new IncidentStory()
                .reaching("far.example.org")
                .labelled("tier", "one")
                .seenFrom(Map.of(
                        "public", Map.of("env", "prod", "region", "eu"), "test", Map.of("env", "test", "region", "eu")))
                .opens(severity);
        return Routing.of(event, configuration(routes), Map.of(), START).receivers();
    }

    private Configuration configuration(String routes) throws IOException {
        Path file = Files.writeString(folder.resolve("parallax.yaml"), RECEIVERS + routes);
        return ConfigurationFile.read(file, Purpose.NOTIFIER, Map.of());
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
            CRITICAL | vantage-labels: {env: prod, region: eu}     | true
            CRITICAL | vantage-labels: {env: prod, region: us}     | false
            CRITICAL | vantage: test, vantage-labels: {env: prod}  | false
            INFO     | cause: private-zone-only                    | false
            INFO     | severity: [info, critical]                  | true
            """)
    void matchesWhenEveryPartHolds(Severity severity, String match, boolean sent) throws IOException {
        assertThat(receivers(severity, "routes: [{match: {" + match + "}, receivers: [ops]}]"))
                .isEqualTo(sent ? Set.of("ops") : Set.of());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cause: private-zone-only      | false
            cause: lame-delegation        | true
            name: "*.example.com"         | true
            name: ["*.com", "*.org"]      | false
            labels: {team: search}        | true
            labels: {tier: one}           | false
            vantage: test                 | true
            vantage: [test, public]       | false
            vantage-labels: {env: test}   | true
            vantage-labels: {region: eu}  | false
            """)
    void unlessLeavesOutOnlyWhatItCoversWhole(String unless, boolean sent) throws IOException {
        assertThat(receivers(Severity.CRITICAL, "routes: [{unless: {" + unless + "}, receivers: [ops]}]"))
                .isEqualTo(sent ? Set.of("ops") : Set.of());
    }

    @Test
    void eachRouteWaitsForItsOwnTime() throws IOException {
        Configuration routes = configuration("routes: [{for: 5m, receivers: [audit]}, {for: 2m, receivers: [ops]}]");
        IncidentEvent event = new IncidentStory().opens();

        Routing first = Routing.of(event, routes, Map.of(), START);
        Routing second = Routing.of(event, routes, first.matchingSince(), START.plusSeconds(120));

        assertThat(first.receivers()).isEmpty();
        assertThat(first.nextDue()).isEqualTo(START.plusSeconds(120));
        assertThat(second.receivers()).containsOnly("ops");
        assertThat(second.nextDue()).isEqualTo(START.plusSeconds(300));
    }
}
