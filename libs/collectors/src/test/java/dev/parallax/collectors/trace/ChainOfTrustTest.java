package dev.parallax.collectors.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.fact.Dnssec;
import dev.parallax.core.fact.Trace;
import dev.parallax.simulator.dns.Zone;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.junit.jupiter.api.Test;

class ChainOfTrustTest extends TracerFixture {
    private final Instant from = Instant.now().minus(Duration.ofDays(10)).truncatedTo(ChronoUnit.SECONDS);
    private final Instant until = from.plus(Duration.ofDays(30));
    private final Zone zone = world.domain("example.com").a("www", ADDRESS).sign(from, until);

    @Test
    void aZoneWithoutADsRecordCountsAsUnsigned() {
        assertThat(dnssecOf("example.com")).isNull();
    }

    @Test
    void trustsServersThatSignWithTheKeyOfTheDs() {
        world.publishDs(zone);

        Dnssec dnssec = dnssecOf("example.com");

        assertThat(dnssec.servers()).hasSize(2).allSatisfy(server -> {
            assertThat(server.trusted()).isTrue();
            assertThat(server.keys()).isEqualTo(dnssec.ds());
        });
    }

    @Test
    void judgesEachServerOnItsOwn() {
        world.publishDs(zone);
        zone.servers().get(1).serve(zone.copy().unsign().sign(from, until));

        assertThat(dnssecOf("example.com").servers())
                .map(Dnssec.Signer::trusted)
                .containsExactly(true, false);
    }

    @Test
    void anExpiredSignatureIsStillByTheRightKey() {
        Instant expiry = from.plus(Duration.ofDays(1));
        world.publishDs(zone.sign(from, expiry));

        Dnssec.Signer server = dnssecOf("example.com").servers().get(0);

        assertThat(server.trusted()).isTrue();
        assertThat(server.signatures()).map(Dnssec.Signature::expiration).containsOnly(expiry);
    }

    @Test
    void aDsRecordInAnUnsignedParentMeansNothing() {
        zone.unsign();
        world.publishDs(world.domain("dev.example.com").sign(from, until));

        assertThat(dnssecOf("dev.example.com")).isNull();
    }

    @Test
    void aRootThatTheAnchorDoesNotMatchIsAnObstacleAndNoVerdict() {
        world.publishDs(zone);
        world.root().unsign().sign(from, until);

        Dnssec dnssec = dnssecOf("example.com");

        assertThat(dnssec.obstacle()).contains("trust anchor");
        assertThat(dnssec.servers()).isEmpty();
    }

    private Dnssec dnssecOf(String name) {
        assertThat(trace("www." + name).ending()).isEqualTo(Trace.Ending.REPLIED);
        return delegation(name).dnssec();
    }
}
