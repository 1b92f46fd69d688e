package dev.parallax.stories.incidents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.dns.Name;
import dev.parallax.core.incident.Incident;
import dev.parallax.core.incident.Severity;
import dev.parallax.simulator.dns.NameServer;
import dev.parallax.simulator.dns.Resolver;
import dev.parallax.simulator.dns.Zone;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** Faults that overlap, come back or are repaired by halves. */
class ChangingFaultsTest extends MonitoredStory {
    private final Zone zone =
            world.domain("example.com").ttl(Duration.ofMinutes(2)).negativeTtl(Duration.ofMinutes(2));
    private final Resolver outside = publicVantage();
    private final Resolver inside = vpcVantage("prod", PROD).caching(false);

    @Test
    void aCachedPlaceholderIsNoNewIncident() {
        zone.a("api.blue", "203.0.113.123");
        watch("api.blue.example.com");
        start();
        assertThat(monitor.nextAlert().severity()).as("its age is unknown").isEqualTo(Severity.WARNING);

        zone.a("api.blue", "198.51.100.10");
        monitor.runUntil(() -> monitor.incidents().isEmpty());

        assertThat(monitor.alerts()).containsExactly("opened placeholder-record", "recovered placeholder-record");
    }

    @Test
    void aCachedCnameToADeletedTargetIsNoNewIncident() {
        world.domain("example.net").a("new", "198.51.100.10");
        zone.cname("www", "old.example.net");
        watch("www.example.com");
        start();
        monitor.nextAlert();

        zone.cname("www", "new.example.net");
        monitor.runUntil(() -> monitor.incidents().isEmpty());

        assertThat(monitor.alerts()).containsExactly("opened dangling-alias", "recovered dangling-alias");
    }

    @Test
    void aCachedDenialOfARecordThatWasAddedIsNoNewIncident() {
        watch("www.example.com");
        start();
        monitor.nextAlert();

        zone.a("www", "198.51.100.10");
        monitor.runUntil(() -> monitor.incidents().isEmpty());

        assertThat(monitor.alerts()).containsExactly("opened record-missing", "recovered record-missing");
    }

    @Test
    void aCauseThatReturnsBeforeTheCachesClearIsTheSameIncident() {
        watch("www.example.com");
        start();
        monitor.nextAlert();
        zone.a("www", "198.51.100.10");
        monitor.runUntil(() -> monitor.incidents().get(0).cachesClearBy() != null);

        zone.remove("www");
        monitor.runFor(MINUTE.multipliedBy(3));

        assertThat(monitor.alerts()).containsExactly("opened record-missing");
        assertThat(monitor.incidents())
                .singleElement()
                .extracting(Incident::cachesClearBy)
                .isNull();
    }

    @Test
    void anIncidentStaysUntilItsLastNameIsRepaired() {
        Zone corp =
                world.privateZone("corp.example.com", PROD).a("db", "10.0.0.5").a("wiki", "10.0.0.6");
        aws(zone, corp);
        watch("db.corp.example.com", "wiki.corp.example.com");
        start();
        monitor.nextAlert();

        zone.a("db.corp", "198.51.100.5");
        monitor.runFor(MINUTE.multipliedBy(3));
        assertThat(monitor.alerts()).containsExactly("opened private-zone-only");
        zone.a("wiki.corp", "198.51.100.6");

        assertThat(monitor.nextAlert().names())
                .extracting(Name::text)
                .containsExactly("db.corp.example.com", "wiki.corp.example.com");
        assertThat(monitor.alerts()).containsExactly("opened private-zone-only", "recovered private-zone-only");
    }

    @Test
    void aBreakThatReachesTheVantagesAtDifferentTimesIsOneAlert() {
        aws(zone.a("www", "198.51.100.10"));
        world.registry("com").ttl(MINUTE);
        world.delegate(zone);
        watch("www.example.com");
        startHealthy();

        world.delegate("example.com", strangers());
        monitor.runFor(MINUTE.multipliedBy(3));

        assertThat(monitor.alerts()).containsExactly("opened registrar-ns-mismatch");
        assertThat(monitor.incidents().get(0).vantages()).containsExactlyInAnyOrder("public", "prod");
    }

    @Test
    void aWiderOutageDoesNotReportAMissingRecordAsRecovered() {
        outside.caching(false);
        watch("gone.example.com");
        start();
        monitor.nextAlert();

        zone.servers().forEach(NameServer::refuse);
        monitor.runFor(MINUTE);
        zone.servers().forEach(NameServer::recover);
        monitor.runFor(MINUTE);

        assertThat(monitor.alerts()).doesNotContain("recovered record-missing");
        assertThat(monitor.incidents()).extracting(Incident::cause).containsExactly("record-missing");
    }

    @Test
    void unrelatedIncidentsEndOneByOne() {
        zone.a("www", "198.51.100.10");
        Zone other = world.domain("example.net").a("www", "198.51.100.11");
        outside.caching(false);
        watch("www.example.com", "www.example.net");
        startHealthy();
        other.remove("www");
        inside.block("www.example.com", Resolver.Block.NXDOMAIN);
        monitor.runFor(MINUTE);

        inside.recover();
        monitor.runFor(MINUTE);

        assertThat(monitor.alerts())
                .containsExactlyInAnyOrder(
                        "opened record-missing",
                        "opened resolver-overrides-answer",
                        "recovered resolver-overrides-answer");
    }
}
