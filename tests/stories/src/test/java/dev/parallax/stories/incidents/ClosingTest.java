package dev.parallax.stories.incidents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.config.Configuration;
import dev.parallax.core.incident.Incident;
import dev.parallax.engine.text.Words;
import dev.parallax.simulator.cloud.Route53StandIn;
import dev.parallax.simulator.dns.NameServer;
import dev.parallax.simulator.dns.Resolver;
import dev.parallax.simulator.dns.Zone;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ClosingTest extends MonitoredStory {
    private final Zone zone = world.domain("example.com").a("www", "198.51.100.10");
    private Resolver outside;
    private Resolver inside;

    @BeforeEach
    void watchFromTwoPlaces() {
        outside = publicVantage().caching(false);
        inside = vpcVantage("prod", PROD).caching(false);
        watch("www.example.com");
    }

    @Test
    void aRepairResolvesItWithinSecondsAndALaterRelapseIsANewIncident() {
        aws(zone);
        startHealthy();
        NameServer[] strangers = strangers();
        world.delegate("example.com", strangers);
        Incident first = monitor.nextAlert();

        world.delegate(zone);
        Instant repaired = clock.instant();
        Incident resolved = monitor.nextAlert();
        clock.advance(Configuration.Diagnosis.STANDARD.flapWindow());
        world.delegate("example.com", strangers);

        assertThat(resolved.id()).isEqualTo(first.id());
        assertThat(resolved.resolvedAt()).isBefore(repaired.plusSeconds(15));
        assertThat(monitor.nextAlert().id()).isNotEqualTo(first.id());
        assertThat(monitor.alerts())
                .containsExactly(
                        "opened registrar-ns-mismatch",
                        "recovered registrar-ns-mismatch",
                        "opened registrar-ns-mismatch");
    }

    @Test
    void oneGoodLookupDoesNotResolveIt() {
        startHealthy();
        zone.remove("www");
        monitor.nextAlert();
        monitor.lose(task -> true);
        monitor.runFor(Duration.ofSeconds(2));

        zone.a("www", "198.51.100.10");
        outside.forgetQueries();
        monitor.runUntil(() -> !outside.queries().isEmpty());
        zone.remove("www");
        monitor.lose(task -> false);
        monitor.runFor(MINUTE);

        assertThat(monitor.alerts()).containsExactly("opened record-missing");
    }

    @Test
    void afterARepairItStaysOpenWhileCachesFailAndNoCacheIncidentOpens() {
        outside.caching(true);
        Zone child = world.zone("k8s.example.com").a("api", "198.51.100.11");
        aws(zone.negativeTtl(Duration.ofMinutes(2)), child);
        watch("api.k8s.example.com");
        start();
        Instant denied = clock.instant();
        String cause = monitor.nextAlert().summary();

        world.delegate(child);
        monitor.runFor(MINUTE);

        assertThat(monitor.incidents()).singleElement().satisfies(incident -> {
            assertThat(incident.summary())
                    .isEqualTo("Repaired, caches clear by %s. %s", Words.time(incident.cachesClearBy()), cause);
            assertThat(incident.cachesClearBy()).isBetween(denied.plusSeconds(115), denied.plusSeconds(180));
        });
        Incident resolved = monitor.nextAlert();
        assertThat(resolved.resolvedAt()).isAfter(denied.plusSeconds(120));
        assertThat(resolved.summary()).isEqualTo(cause);
        assertThat(monitor.alerts()).containsExactly("opened delegation-missing", "recovered delegation-missing");
    }

    @Test
    void aCachedWrongAnswerIsNoNewIncidentEither() {
        outside.caching(true);
        zone.ttl(Duration.ofMinutes(2)).a("api", "203.0.113.9");
        watch("{name: api.example.com, expect: 198.51.100.0/24}");
        start();
        monitor.nextAlert();

        zone.a("api", "198.51.100.11");
        monitor.runFor(MINUTE);
        assertThat(monitor.incidents())
                .singleElement()
                .extracting(Incident::cachesClearBy)
                .isNotNull();
        monitor.nextAlert();

        assertThat(monitor.alerts()).containsExactly("opened unexpected-answer", "recovered unexpected-answer");
    }

    @Test
    void aCachedDelegationIsNoNewIncidentEither() {
        outside.caching(true);
        aws(zone);
        world.registry("com").ttl(Duration.ofMinutes(3));
        world.delegate("example.com", strangers());
        start();
        monitor.nextAlert();

        world.delegate(zone);
        monitor.runFor(MINUTE);
        assertThat(monitor.incidents())
                .singleElement()
                .extracting(Incident::cachesClearBy)
                .isNotNull();
        monitor.nextAlert();

        assertThat(monitor.alerts()).containsExactly("opened registrar-ns-mismatch", "recovered registrar-ns-mismatch");
    }

    @Test
    void aCachedDenialFromBeforeAnAssociationIsNoNewIncidentEither() {
        inside.caching(true);
        Zone corp = world.privateZone("corp.example.com", STAGING).a("db", "10.0.0.5");
        aws(zone.negativeTtl(Duration.ofMinutes(2)), corp);
        watch("{name: db.corp.example.com, from: vpc}");
        start();
        monitor.nextAlert();

        corp.attach(PROD);
        monitor.runUntil(() -> monitor.incidents().isEmpty());

        assertThat(monitor.alerts())
                .containsExactly("opened private-zone-not-attached", "recovered private-zone-not-attached");
    }

    @Test
    void betterEvidenceSupersedesACoarseCause() {
        Route53StandIn account = aws(zone);
        account.denyAccess(true);
        world.delegate("example.com", strangers());
        start();
        monitor.nextAlert();

        account.denyAccess(false);
        monitor.runFor(MINUTE);

        assertThat(monitor.alerts())
                .containsExactly(
                        "opened lame-delegation", "opened registrar-ns-mismatch", "superseded lame-delegation");
        assertThat(monitor.lastAlertOf("lame-delegation").supersededBy())
                .isEqualTo(monitor.lastAlertOf("registrar-ns-mismatch").id());
    }

    @Test
    void aRepairThatUncoversAnotherFaultHandsOverToIt() {
        aws(zone.remove("www"));
        world.delegate("example.com", strangers());
        start();
        monitor.nextAlert();

        world.delegate(zone);
        monitor.runFor(MINUTE);

        assertThat(monitor.incidents()).extracting(Incident::cause).containsExactly("record-missing");
        assertThat(monitor.alerts())
                .containsExactly(
                        "opened registrar-ns-mismatch", "opened record-missing", "superseded registrar-ns-mismatch");
    }

    @Test
    void anIncidentWhoseNamesAreNoLongerWatchedIsRemoved() {
        watch("gone.example.com");
        start();
        monitor.nextAlert();

        unwatch("gone.example.com");
        monitor.reload(configuration());
        monitor.runFor(MINUTE);

        assertThat(monitor.alerts()).containsExactly("opened record-missing", "removed record-missing");
    }

    @Test
    void retiringAVantageForgetsWhatItSawAndRemovesTheIncidentsThatOnlyItSaw() {
        world.privateZone("example.com", PROD);
        start();
        monitor.nextAlert();
        monitor.stopProbe("prod");
        monitor.nextAlert();
        assertThat(monitor.factKeys()).anyMatch(key -> key.startsWith("observation prod "));

        monitor.retire("prod");
        monitor.runFor(MINUTE);

        assertThat(monitor.factKeys()).filteredOn(key -> key.contains(" prod")).containsExactly("echo prod");
        assertThat(monitor.factKeys()).anyMatch(key -> key.startsWith("observation public "));
        assertThat(monitor.alerts())
                .containsExactly(
                        "opened private-zone-shadows-public",
                        "opened vantage-silent",
                        "removed private-zone-shadows-public",
                        "removed vantage-silent");
    }

    @Test
    void sayingThatANameIsPrivateEndsItsIncident() {
        world.privateZone("corp.example.com", PROD).a("db", "10.0.0.5");
        watch("db.corp.example.com");
        start();
        monitor.nextAlert();

        unwatch("db.corp.example.com");
        watch("{name: db.corp.example.com, from: vpc}");
        monitor.reload(configuration());
        monitor.runFor(Duration.ofSeconds(10));
        world.nameServers().forEach(NameServer::forgetQueries);
        monitor.runFor(MINUTE.multipliedBy(3));

        assertThat(monitor.alerts()).containsExactly("opened private-zone-only", "removed private-zone-only");
        assertThat(namesSeenByNameServers()).doesNotContain("db.corp.example.com");
    }

    @Test
    void aWarningEndsWhenItsServerIsBack() {
        zone.servers().get(1).refuse();
        start();
        monitor.nextAlert();

        zone.servers().get(1).recover();
        monitor.runFor(MINUTE);

        assertThat(monitor.alerts()).containsExactly("opened lame-delegation", "recovered lame-delegation");
    }

    @Test
    void aRestartOfDiagnosisRepeatsNoAlertAndStillResolves() {
        startHealthy();
        zone.remove("www");
        monitor.nextAlert();

        monitor.restartDiagnosis();
        monitor.runFor(MINUTE);
        zone.a("www", "198.51.100.10");
        monitor.runFor(MINUTE);

        assertThat(monitor.alerts()).containsExactly("opened record-missing", "recovered record-missing");
    }
}
