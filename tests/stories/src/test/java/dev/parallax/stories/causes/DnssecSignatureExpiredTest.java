package dev.parallax.stories.causes;

import dev.parallax.simulator.dns.Resolver;
import dev.parallax.simulator.dns.Zone;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DnssecSignatureExpiredTest extends Story {
    private final Zone zone = world.domain("example.com").a("www", "198.51.100.10");

    private Resolver validator;

    @BeforeEach
    void lookWithAndWithoutValidation() {
        validator = publicVantage().validating(true);
        vpcVantage("prod", PROD);
        watch("www.example.com");
    }

    @Test
    void theSignerStopped() {
        sign(zone, -1);

        check().findsOnly("dnssec-signature-expired", "example.com")
                .critical()
                .confirmed()
                .unscoped()
                .affects("www.example.com")
                .at("public")
                .says("expired at "
                        + clock.instant().minus(Duration.ofDays(1)).toString().substring(0, 10));
    }

    @Test
    void staysQuietWhileTheSignaturesHold() {
        sign(zone, 15);

        check().isQuiet();
    }

    @Test
    void theSignersClockIsAhead() {
        sign(zone, 31);

        check().findsOnly("dnssec-signature-expired", "example.com").critical();
    }

    @Test
    void oneSecondaryKeepsOldSignatures() {
        zone.servers().get(1).serve(sign(zone, -1).copy());
        sign(zone, 20);

        check().findsOnly("dnssec-signature-expired", "example.com")
                .warning()
                .says("On " + zone.hosts().get(1) + ", the signature of example.com DNSKEY");
    }

    @Test
    void staysQuietWhenOnlyParallaxsClockIsAMinuteBehind() {
        validator.validating(false);
        world.publishDs(zone.sign(
                clock.instant().plus(Duration.ofMinutes(1)), clock.instant().plus(Duration.ofDays(2))));

        check().isQuiet();
    }
}
