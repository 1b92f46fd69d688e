package dev.parallax.stories.causes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.simulator.cloud.ApiStandIn;
import dev.parallax.simulator.dns.Resolver;
import dev.parallax.simulator.dns.Zone;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DomainSuspendedTest extends CloudStory {
    private final Zone zone = world.domain("example.com").a("www", "198.51.100.10");
    private Resolver outside;

    @BeforeEach
    void watchTheSite() {
        outside = publicVantage();
        watch("www.example.com");
    }

    private void undelegate() {
        world.registry("com").remove("example.com.");
        outside.flush();
    }

    private void park() {
        world.delegate(world.zone("example.com").a("*", "192.0.2.99"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"client hold", "server hold", "redemption period", "pending delete"})
    void theRegistryHasTakenTheDomainOut(String status) {
        register("example.com", 200, status);
        undelegate();

        check().findsOnly("domain-suspended", "example.com")
                .critical()
                .confirmed()
                .affects("www.example.com")
                .says("(" + status + ")", "Example Registrar");
    }

    @Test
    void itsChildZonesAreNotBlamed() {
        inProject(zone, world.domain("k8s.example.com").a("api", "198.51.100.11"));
        watch("api.k8s.example.com");
        register("example.com", 200, "client hold");
        undelegate();

        check().findsOnly("domain-suspended", "example.com").affects("api.k8s.example.com", "www.example.com");
    }

    @Test
    void staysQuietOnLocksAndOnARenewalThatKeptItsServers() {
        declare(zone);
        register("example.com", 360, "client transfer prohibited", "server delete prohibited", "auto renew period");

        check().isQuiet();
    }

    @Test
    void aParkedDomainIsNoMismatch() {
        declare(zone);
        register("example.com", 360, "auto renew period");
        park();

        check().findsOnly("domain-suspended", "example.com")
                .says("seems to have lapsed and been parked")
                .fixLists(zone.hosts());
    }

    @Test
    void otherServersWithAnOrdinaryStatusAre() {
        declare(zone);
        register("example.com", 360, "active");
        park();

        check().findsOnly("registrar-ns-mismatch", "example.com");
    }

    @Test
    void anExpiredDomainThatIsStillServedWarnsAndHidesNoOtherFault() {
        declare(zone);
        register("example.com", -2, "active");
        watch("gone.example.com");

        CheckOutcome checked = check();
        checked.finds("domain-suspended", "example.com").warning().says("The registration of example.com expired on");
        checked.finds("record-missing", "gone.example.com").critical();
    }

    @Test
    void withoutRegistrationDataTheCauseIsCoarser() {
        register("example.com", 200, "client hold");
        registry.refuse("example.com", new ApiStandIn.Response(429, ""));
        undelegate();

        check().cannotSee("rdap").findsOnly("domain-not-registered", "example.com");
    }

    @Test
    void theFirstAlertIsNotMisledByCachedDataAndEndsWithTheHold() {
        register("example.com", 200, "active");
        outside.caching(false);
        startHealthy();

        register("example.com", 200, "client hold");
        undelegate();
        monitor.runFor(MINUTE);
        register("example.com", 200, "active");
        world.delegate(zone);
        monitor.runFor(MINUTE);

        assertThat(monitor.alerts()).containsExactly("opened domain-suspended", "recovered domain-suspended");
        assertThat(registry.calls().size()).isLessThan(6);
    }

    @Test
    void theRegistryShowsNextYearForADomainThatWasNotPaidFor() {
        register("example.com", 362, "active");
        registry.paidUntil("example.com", ago(Duration.ofDays(3)));

        check().findsOnly("domain-suspended", "example.com")
                .warning()
                .likely()
                .says(
                        "expired on " + ago(Duration.ofDays(3)).toString().substring(0, 10),
                        "A registry adds a year by itself");
    }

    @Test
    void staysQuietWhenTheRegistryLagsBehindAPaidRenewal() {
        register("example.com", -2, "active");
        registry.paidUntil("example.com", clock.instant().plus(Duration.ofDays(363)));

        check().isQuiet();
    }

    @Test
    void staysQuietWhenTheRegistrarsRecordIsLongOutOfDate() {
        register("example.com", 340, "active");
        registry.paidUntil("example.com", ago(Duration.ofDays(390)));

        check().isQuiet();
    }

    @Test
    void aRegisteredDomainWithoutServersNeedsNoRenewal() {
        register("example.com", 200, "inactive");
        undelegate();

        check().findsOnly("domain-not-registered", "example.com")
                .says("example.com is registered", "set the name servers")
                .doesNotSay("renew");
    }
}
