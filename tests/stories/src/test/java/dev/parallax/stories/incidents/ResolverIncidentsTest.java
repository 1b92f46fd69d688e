package dev.parallax.stories.incidents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.incident.Incident;
import dev.parallax.core.incident.Severity;
import dev.parallax.simulator.dns.Resolver;
import dev.parallax.simulator.dns.Zone;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ResolverIncidentsTest extends MonitoredStory {
    private final Zone zone = world.domain("example.com").a("www", "198.51.100.10");
    private final Resolver outside = publicVantage().caching(false).validating(true);
    private final Resolver inside = vpcVantage("prod", PROD).caching(false);

    @BeforeEach
    void watchOneName() {
        watch("{name: www.example.com, expect: 198.51.100.0/24}");
    }

    @Test
    void aResolversOutageIsOneIncidentForTheNetworkAndItsCluster() {
        clusterVantage(inside, "glibc").caching(false);
        startHealthy();
        inside.loseUpstream();
        assertThat(monitor.nextAlert().vantages()).containsExactlyInAnyOrder("prod", "pods");

        inside.recover();
        monitor.runFor(MINUTE);

        assertThat(monitor.alerts())
                .containsExactly("opened resolver-upstream-failure", "recovered resolver-upstream-failure");
    }

    @Test
    void aFlippingResolverIsOneIncidentThatDoesNotFlap() {
        world.privateZone("corp.example.com", "office").a("db", "10.1.0.5");
        Resolver office = world.resolver("office");
        inside.forward(".", office);
        watch("{name: db.corp.example.com, from: vpc}");
        startHealthy();

        inside.forward(".", office, world.resolver(), office);
        monitor.runFor(MINUTE.multipliedBy(3));
        assertThat(monitor.alerts()).containsExactly("opened resolver-inconsistent");

        inside.forward(".", office);
        monitor.runUntil(() -> monitor.incidents().isEmpty());
        assertThat(monitor.alerts()).containsExactly("opened resolver-inconsistent", "recovered resolver-inconsistent");
    }

    @Test
    void expiredSignaturesAreNotBlamedOnTheValidatingResolver() {
        sign(zone, 20);
        startHealthy();
        sign(zone, -1);
        monitor.runFor(MINUTE);

        sign(zone, 20);
        monitor.runFor(MINUTE);

        assertThat(monitor.alerts())
                .containsExactly("opened dnssec-signature-expired", "recovered dnssec-signature-expired");
    }

    @Test
    void aPlannedMoveIsOnlyInformationWhileOldAnswersRunOut() {
        outside.caching(true);
        zone.ttl(Duration.ofMinutes(2)).a("shop", "203.0.113.9");
        watch("{name: shop.example.com, expect: 203.0.113.9}");
        startHealthy();

        zone.a("shop", "198.51.100.12");
        unwatch("{name: shop.example.com, expect: 203.0.113.9}");
        watch("{name: shop.example.com, expect: 198.51.100.12}");
        monitor.reload(configuration());
        Incident stale = monitor.nextAlert();
        monitor.runUntil(() -> monitor.incidents().isEmpty());

        assertThat(stale.severity()).isEqualTo(Severity.INFO);
        assertThat(monitor.alerts()).containsExactly("opened stale-cache", "recovered stale-cache");
    }

    @Test
    void aWildcardThatAppearsUnderASearchDomainIsFoundAndItsRemovalToo() {
        Zone office = world.domain("example.org");
        clusterVantage(inside, "glibc", POD_SEARCH + " example.org", "options ndots:5")
                .caching(false);
        startHealthy();

        office.a("*", "203.0.113.9");
        monitor.nextAlert();
        office.remove("*");
        monitor.nextAlert();

        assertThat(monitor.alerts()).containsExactly("opened search-path-hijack", "recovered search-path-hijack");
    }
}
