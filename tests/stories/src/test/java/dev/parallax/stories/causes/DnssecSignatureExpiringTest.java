package dev.parallax.stories.causes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.simulator.dns.Zone;
import dev.parallax.stories.incidents.MonitoredStory;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DnssecSignatureExpiringTest extends MonitoredStory {
    private final Zone zone = world.domain("example.com").a("www", "198.51.100.10");

    @BeforeEach
    void watchOneName() {
        publicVantage().validating(true);
        watch("www.example.com");
    }

    @Test
    void twoDaysOfThirtyAreLeft() {
        sign(zone, 2);

        check().findsOnly("dnssec-signature-expiring", "example.com")
                .warning()
                .unscoped()
                .says("expire at "
                        + clock.instant().plus(Duration.ofDays(2)).toString().substring(0, 10));
    }

    @Test
    void staysQuietWithFourDaysOfThirtyLeft() {
        sign(zone, 4);

        check().isQuiet();
    }

    @Test
    void staysQuietWhenSignaturesAreShortLivedByDesign() {
        world.publishDs(zone.sign(
                clock.instant().minus(Duration.ofHours(1)), clock.instant().plus(Duration.ofHours(1))));

        check().isQuiet();
    }

    @Test
    void aCdnsSignaturesPageNobody() {
        sign(world.domain("example.net").a("edge", "198.51.100.11"), 2);
        zone.remove("www").cname("www", "edge.example.net");

        check().findsOnly("dnssec-signature-expiring", "example.net").info();
    }

    private void signForTwoWeeks(Duration left) {
        Instant until = clock.instant().plus(left);
        world.publishDs(zone.sign(until.minus(Duration.ofDays(14)), until));
    }

    @Test
    void aSignerThatMayRenewLateByDesignMakesItLikely() {
        signForTwoWeeks(Duration.ofHours(20));

        check().findsOnly("dnssec-signature-expiring", "example.com")
                .warning()
                .likely()
                .says("Knot DNS", "dig @" + zone.hosts().get(0));
    }

    @Test
    void aSignerThatWasSeenToRenewLateIsHeldToItsOwnHabit() {
        signForTwoWeeks(Duration.ofHours(2));
        start();
        monitor.runUntil(() -> monitor.alerts().size() == 1);
        signForTwoWeeks(Duration.ofDays(14).minusHours(1));
        monitor.runUntil(() -> monitor.alerts().size() == 2);

        signForTwoWeeks(Duration.ofHours(20));
        monitor.runFor(Duration.ofMinutes(4));
        assertThat(monitor.alerts())
                .containsExactly("opened dnssec-signature-expiring", "recovered dnssec-signature-expiring");

        signForTwoWeeks(Duration.ofMinutes(40));
        assertThat(monitor.nextAlert().toString()).contains("Last time, the signer renewed them");
    }
}
