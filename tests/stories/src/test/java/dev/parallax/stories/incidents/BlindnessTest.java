package dev.parallax.stories.incidents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.event.Task;
import dev.parallax.core.incident.Incident;
import dev.parallax.simulator.cloud.Route53StandIn;
import dev.parallax.simulator.dns.Resolver;
import dev.parallax.simulator.dns.Zone;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What cannot be seen neither resolves an incident nor swaps its cause for a coarser one. */
class BlindnessTest extends MonitoredStory {
    private final Zone zone = world.domain("example.com").a("www", "198.51.100.10");
    private Resolver outside;

    @BeforeEach
    void watchFromTwoPlaces() {
        outside = publicVantage().caching(false);
        vpcVantage("prod", PROD).caching(false);
        watch("www.example.com");
    }

    @Test
    void aDeniedProviderKeepsTheCauseAndARepairIsStillSeen() {
        Route53StandIn account = aws(zone);
        world.delegate("example.com", strangers());
        start();
        monitor.nextAlert();

        account.denyAccess(true);
        monitor.runFor(MINUTE.multipliedBy(2));
        assertThat(monitor.alerts()).containsExactly("opened registrar-ns-mismatch");

        world.delegate(zone);
        monitor.runFor(MINUTE);
        assertThat(monitor.alerts()).containsExactly("opened registrar-ns-mismatch", "recovered registrar-ns-mismatch");
    }

    @Test
    void aDeniedProviderDoesNotGiveAPrivateZoneAnotherScope() {
        Zone corp = world.privateZone("corp.example.com", PROD).a("db", "10.0.0.5");
        Route53StandIn account = aws(zone, corp);
        watch("db.corp.example.com");
        start();
        monitor.nextAlert();

        account.denyAccess(true);
        monitor.runFor(MINUTE.multipliedBy(2));

        assertThat(monitor.alerts()).containsExactly("opened private-zone-only");
        assertThat(monitor.incidents()).extracting(Incident::scope).containsExactly(corp.id());
    }

    @Test
    void aProviderThatComesBackDoesNotPageAgainForTheSameFault() {
        Route53StandIn account = aws(zone, world.zone("k8s.example.com").a("api", "198.51.100.11"));
        watch("api.k8s.example.com");
        start();
        monitor.nextAlert();

        account.denyAccess(true);
        monitor.runFor(MINUTE);
        account.denyAccess(false);
        monitor.runFor(MINUTE);

        assertThat(monitor.alerts()).containsExactly("opened delegation-missing");
    }

    @Test
    void aProviderWhoseAnswersNeverComeKeepsTheCause() {
        aws(zone);
        world.delegate("example.com", strangers());
        start();
        monitor.nextAlert();

        monitor.lose(Task.ReadProvider.class::isInstance);
        monitor.runFor(MINUTE.multipliedBy(3));

        assertThat(monitor.alerts()).containsExactly("opened registrar-ns-mismatch");
    }

    @Test
    void aSilentProbeWhereTheNameFailedIsNoRecovery() {
        world.privateZone("example.com", PROD);
        start();
        monitor.nextAlert();

        monitor.stopProbe("prod");
        monitor.runFor(MINUTE.multipliedBy(2));
        monitor.startProbe("prod");
        monitor.runFor(MINUTE);

        assertThat(monitor.alerts())
                .containsExactly(
                        "opened private-zone-shadows-public", "opened vantage-silent", "recovered vantage-silent");
    }

    @Test
    void aSilentProbeWhereTheNameWorkedDoesNotMakeItAMissingRecord() {
        world.privateZone("corp.example.com", PROD).a("db", "10.0.0.5");
        watch("db.corp.example.com");
        start();
        monitor.nextAlert();

        monitor.stopProbe("prod");
        monitor.runFor(MINUTE.multipliedBy(2));

        assertThat(monitor.alerts()).containsExactly("opened private-zone-only", "opened vantage-silent");
    }

    @Test
    void aSilentProbeAtTheVantageThatTracesKeepsTheCause() {
        aws(zone);
        world.delegate("example.com", strangers());
        start();
        monitor.nextAlert();

        monitor.stopProbe("public");
        monitor.runFor(MINUTE.multipliedBy(2));

        assertThat(monitor.alerts()).containsExactly("opened registrar-ns-mismatch", "opened vantage-silent");
    }

    @Test
    void tracesThatNeverComeDoNotEndAWarning() {
        zone.servers().get(1).refuse();
        start();
        monitor.nextAlert();
        outside.caching(true).lookUp("www.example.com", "A");

        monitor.lose(Task.TraceName.class::isInstance);
        monitor.runFor(MINUTE.multipliedBy(2));

        assertThat(monitor.alerts()).containsExactly("opened lame-delegation");
    }

    @Test
    void aResolverThatBreaksDoesNotEndTheIncidentOfAMissingName() {
        watch("{name: gone.example.com, from: public}");
        start();
        monitor.nextAlert();

        outside.refuse();
        monitor.runFor(MINUTE);
        outside.recover();
        monitor.runFor(MINUTE);

        assertThat(monitor.alerts())
                .filteredOn(alert -> alert.endsWith("record-missing"))
                .containsExactly("opened record-missing");
    }
}
