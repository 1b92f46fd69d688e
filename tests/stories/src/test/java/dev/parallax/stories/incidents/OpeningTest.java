package dev.parallax.stories.incidents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.dns.Name;
import dev.parallax.core.event.Task;
import dev.parallax.core.incident.Incident;
import dev.parallax.core.incident.Severity;
import dev.parallax.simulator.cloud.Route53StandIn;
import dev.parallax.simulator.dns.Resolver;
import dev.parallax.simulator.dns.Zone;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OpeningTest extends MonitoredStory {
    private final Zone zone =
            world.domain("example.com").a("www", "198.51.100.10").a("api", "198.51.100.11");
    private Resolver outside;

    @BeforeEach
    void watchFromTwoPlaces() {
        outside = publicVantage().caching(false);
        vpcVantage("prod", PROD).caching(false);
        watch(
                "{name: www.example.com, labels: {team: web}}",
                "{name: api.example.com, interval: 5m, labels: {team: api}}");
    }

    @Test
    void theFirstAlertHasTheRightCauseAndItsWholeReachWithinSeconds() {
        aws(zone);
        startHealthy();
        Instant broken = clock.instant();
        world.delegate("example.com", strangers());

        Incident first = monitor.nextAlert();
        monitor.runFor(MINUTE);

        assertThat(monitor.alerts()).containsExactly("opened registrar-ns-mismatch");
        assertThat(first.openedAt()).isBefore(broken.plusSeconds(15));
        assertThat(first.severity()).isEqualTo(Severity.CRITICAL);
        assertThat(first.names()).extracting(Name::text).containsExactly("api.example.com", "www.example.com");
        assertThat(first.vantages()).containsExactlyInAnyOrder("public", "prod");
        assertThat(first.labels()).containsEntry("team", List.of("api", "web"));
    }

    @Test
    void aZoneThatTheProviderGotOnlyJustNowIsKnownToTheFirstAlert() {
        zone.a("app.k8s", "198.51.100.12");
        watch("app.k8s.example.com");
        aws(zone);
        startHealthy();
        aws(world.zone("k8s.example.com").a("app", "198.51.100.12"));
        zone.remove("app.k8s");

        monitor.runFor(MINUTE);

        assertThat(monitor.alerts()).containsExactly("opened delegation-missing");
    }

    @Test
    void oneFailedLookupOpensNothing() {
        startHealthy();
        outside.fail();
        outside.forgetQueries();
        monitor.lose(task -> true);
        monitor.runUntil(() -> !outside.queries().isEmpty());
        outside.recover();
        monitor.lose(task -> false);

        monitor.runFor(MINUTE);

        assertThat(monitor.alerts()).isEmpty();
    }

    @Test
    void nothingOpensWhileAFreshLookIsAwaitedAndTheWaitHasAnEnd() {
        aws(zone);
        startHealthy();
        monitor.lose(Task.ReadProvider.class::isInstance);
        zone.remove("www");

        monitor.runFor(Duration.ofSeconds(20));
        assertThat(monitor.alerts()).isEmpty();
        monitor.runFor(Duration.ofSeconds(25));
        assertThat(monitor.alerts()).containsExactly("opened record-missing");
    }

    @Test
    void aNameThatFailsLaterJoinsWithoutAnotherAlert() {
        Zone cdn = world.domain("example.net").a("lb", "198.51.100.12");
        zone.remove("www").cname("www", "lb.example.net");
        startHealthy();
        cdn.remove("lb");
        Incident first = monitor.nextAlert();

        watch("shop.example.com");
        zone.cname("shop", "lb.example.net");
        monitor.reload(configuration());
        monitor.runFor(MINUTE);

        assertThat(monitor.alerts()).containsExactly("opened dangling-alias");
        assertThat(monitor.incidents()).singleElement().satisfies(incident -> {
            assertThat(incident.id()).isEqualTo(first.id());
            assertThat(incident.names()).extracting(Name::text).containsExactly("shop.example.com", "www.example.com");
        });
    }

    @Test
    void rotationSetsOffNoInvestigation() {
        aws(zone);
        startHealthy();
        int before = monitor.requests().size();

        for (int turn = 20; turn < 26; turn++) {
            zone.a("www", "198.51.100." + turn);
            monitor.runFor(Duration.ofSeconds(7));
        }

        assertThat(monitor.alerts()).isEmpty();
        assertThat(monitor.requests()).hasSize(before);
    }

    @Test
    void aZoneThatRotsWhileItsNamesWorkIsFoundAndLaterEscalated() {
        startHealthy();
        zone.servers().get(0).refuse();
        assertThat(monitor.nextAlert().severity()).isEqualTo(Severity.WARNING);

        zone.servers().get(1).refuse();

        assertThat(monitor.nextAlert().severity()).isEqualTo(Severity.CRITICAL);
        assertThat(monitor.alerts()).containsExactly("opened lame-delegation", "updated lame-delegation");
    }

    @Test
    void aFaultThatWasThereAtTheStartWaitsForEveryProbe() {
        world.privateZone("corp.example.com", PROD).a("db", "10.0.0.5");
        watch("db.corp.example.com");
        start();
        monitor.stopProbe("prod");
        monitor.runFor(Duration.ofSeconds(15));
        monitor.startProbe("prod");

        monitor.runFor(MINUTE);

        assertThat(monitor.alerts()).containsExactly("opened private-zone-only");
    }

    @Test
    void aPlaceholderIsOnlyNewsOnceItsGraceIsOver() {
        configure("diagnosis: {provisioning-grace: 2m}");
        zone.a("api.blue", "198.51.100.13");
        watch("api.blue.example.com");
        startHealthy();
        zone.a("api.blue", "203.0.113.123");

        Incident young = monitor.nextAlert();
        Incident old = monitor.nextAlert();
        zone.a("api.blue", "198.51.100.12");
        monitor.nextAlert();

        assertThat(young.severity()).isEqualTo(Severity.INFO);
        assertThat(old.severity()).isEqualTo(Severity.CRITICAL);
        assertThat(Duration.between(young.openedAt(), old.updatedAt()))
                .isBetween(Duration.ofSeconds(110), Duration.ofSeconds(150));
        assertThat(monitor.alerts())
                .containsExactly(
                        "opened placeholder-record", "updated placeholder-record", "recovered placeholder-record");
    }

    @Test
    void providersAreReadSparinglyWhileIncidentsAreOpen() {
        Route53StandIn account = aws(zone);
        startHealthy();
        zone.remove("www").remove("api");
        monitor.runUntil(() -> monitor.incidents().size() == 2);
        int before = account.calls("ListHostedZones");

        monitor.runFor(Duration.ofSeconds(90));

        assertThat(account.calls("ListHostedZones") - before).isBetween(3, 6);
    }

    @Test
    void aProviderThatDeniesAccessIsNotHammered() {
        Route53StandIn account = aws(zone);
        startHealthy();
        zone.remove("api");
        zone.remove("www");
        monitor.runUntil(() -> monitor.incidents().size() == 2);
        account.denyAccess(true);
        int before = account.calls("ListHostedZones");

        monitor.runFor(Duration.ofSeconds(90));

        assertThat(account.calls("ListHostedZones") - before).isBetween(3, 6);
    }
}
