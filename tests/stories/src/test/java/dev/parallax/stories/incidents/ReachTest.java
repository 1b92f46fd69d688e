package dev.parallax.stories.incidents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.event.Task;
import dev.parallax.core.incident.Incident;
import dev.parallax.core.incident.Severity;
import dev.parallax.simulator.dns.NameServer;
import dev.parallax.simulator.dns.Resolver;
import dev.parallax.simulator.dns.Zone;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What an incident keeps while vantages drop out or recover one by one. */
class ReachTest extends MonitoredStory {
    private final Zone zone = world.domain("example.com")
            .ttl(Duration.ZERO)
            .negativeTtl(Duration.ZERO)
            .a("www", "198.51.100.10");

    private final Resolver inside = vpcVantage("prod", PROD).caching(false);

    @BeforeEach
    void addThePublic() {
        publicVantage().caching(false);
    }

    @Test
    void theHistoryHasEveryVantageNameAndLabelAndTheWorstSeverity() {
        zone.a("api", "198.51.100.11");
        watch(
                "{name: www.example.com, from: public, labels: {team: web}}",
                "{name: api.example.com, labels: {team: api}}");
        startHealthy();
        zone.servers().forEach(NameServer::refuse);
        monitor.nextAlert();
        monitor.runFor(Duration.ofSeconds(12));
        Incident worst = monitor.incidents().get(0);

        zone.servers().get(0).recover();
        assertThat(monitor.nextAlert().severity()).isEqualTo(Severity.WARNING);
        zone.servers().get(1).recover();
        Incident closed = monitor.nextAlert();

        assertThat(closed.status()).isEqualTo(Incident.Status.RESOLVED);
        assertThat(closed.severity()).isEqualTo(Severity.CRITICAL);
        assertThat(closed.summary()).isEqualTo("No name server that example.com is delegated to serves it.");
        assertThat(closed.evidence()).isEqualTo(worst.evidence());
        assertThat(closed.labels().get("team")).containsExactly("api", "web");
    }

    @Test
    void theVantageThatRecoveredFirstStaysInTheHistory() {
        watch("www.example.com");
        inside.caching(true);
        zone.negativeTtl(Duration.ofSeconds(40)).remove("www");
        start();
        monitor.nextAlert();
        monitor.lose(Task.TraceName.class::isInstance);

        zone.a("www", "198.51.100.10");
        monitor.runUntil(() -> monitor.incidents().get(0).vantages().equals(List.of("prod")));
        monitor.lose(task -> false);

        assertThat(monitor.nextAlert().vantages()).containsExactlyInAnyOrder("public", "prod");
    }

    @Test
    void anOutageAtOneVantageLeavesAnUnrelatedIncidentAsItIs() {
        zone.a("api", "198.51.100.11").remove("www");
        watch("www.example.com", "api.example.com");
        start();
        Incident standing = monitor.nextAlert();

        inside.loseUpstream();
        monitor.nextAlert();
        assertThat(monitor.incidents()).contains(standing);
        inside.recover();
        monitor.runFor(Duration.ofSeconds(30));

        assertThat(monitor.incidents()).containsExactly(standing);
        assertThat(monitor.spreads()).noneMatch(incident -> incident.id().equals(standing.id()));
        assertThat(monitor.alerts())
                .containsExactly(
                        "opened record-missing",
                        "opened resolver-upstream-failure",
                        "recovered resolver-upstream-failure");
    }
}
