package dev.parallax.stories.causes;

import dev.parallax.simulator.dns.Resolver;
import dev.parallax.simulator.dns.Zone;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DnssecDsMismatchTest extends Story {
    private final Zone zone = sign(world.domain("example.com").a("www", "198.51.100.10"), 20);
    private Resolver validator;

    @BeforeEach
    void lookWithAndWithoutValidation() {
        validator = publicVantage().validating(true);
        vpcVantage("prod", PROD);
        watch("www.example.com");
    }

    @Test
    void theKeyWasReplacedAndTheDsWasNot() {
        zone.unsign()
                .sign(clock.instant().minus(Duration.ofDays(1)), clock.instant().plus(Duration.ofDays(29)));

        check().findsOnly("dnssec-ds-mismatch", "example.com")
                .critical()
                .confirmed()
                .unscoped()
                .affects("www.example.com")
                .at("public")
                .says("is not signed with the key that its DS record names", "answers SERVFAIL for www.example.com");
    }

    @Test
    void staysQuietWhenTheChainOfTrustHolds() {
        sign(world.domain("dev.example.com").cname("*", "www.example.com"), 20);
        watch("api.dev.example.com");

        check().isQuiet();
    }

    @Test
    void theZoneMovedToAHostThatDoesNotSign() {
        zone.unsign();

        check().findsOnly("dnssec-ds-mismatch", "example.com").critical().at("public");
    }

    @Test
    void isAWarningWhenNoVantageValidates() {
        validator.validating(false);
        zone.unsign();

        check().findsOnly("dnssec-ds-mismatch", "example.com").warning();
    }

    @Test
    void oneServerOfTwoDoesNotSign() {
        zone.servers().get(1).serve(zone.copy().unsign());

        check().findsOnly("dnssec-ds-mismatch", "example.com")
                .warning()
                .says("On " + zone.hosts().get(1) + ", the zone is not signed");
    }

    @Test
    void staysQuietWhenASignedZoneHasNoDs() {
        world.domain("example.net")
                .a("www", "198.51.100.11")
                .sign(
                        clock.instant().minus(Duration.ofDays(40)),
                        clock.instant().minus(Duration.ofDays(10)));
        watch("www.example.net");

        check().alarmsOf();
    }

    @Test
    void aServerThatRefusesIsLameAndNotUnsigned() {
        zone.servers().get(1).refuse();

        check().findsOnly("lame-delegation", "example.com").warning();
    }

    @Test
    void aBrokenParentFailsItsUnsignedChild() {
        world.domain("dev.example.com").a("api", "198.51.100.11");
        watch("api.dev.example.com");
        zone.unsign();

        check().findsOnly("dnssec-ds-mismatch", "example.com").affects("www.example.com", "api.dev.example.com");
    }

    @Test
    void aMissingNameInASignedZoneIsJustMissing() {
        watch("gone.example.com");

        check().findsOnly("record-missing", "gone.example.com");
    }

    @Test
    void staysQuietWhileTheParentHasTheOldDsBesideTheNew() {
        String current = world.registry("com").records().stream()
                .filter(record -> record.getName().toString().equals("example.com.")
                        && record.toString().contains("\tDS\t"))
                .findFirst()
                .orElseThrow()
                .rdataToString();
        world.registry("com").set("example", "DS", current, "1 13 2 " + "AB".repeat(32));

        check().isQuiet();
    }

    @Test
    void neverAdvisesTrustingTheKeyOfServersThatAreNotIntended() {
        declare(zone);
        world.delegate(world.zone("example.com", strangers()).a("www", "198.51.100.10"))
                .sign(clock.instant().minus(Duration.ofDays(1)), clock.instant().plus(Duration.ofDays(29)));

        check().finds("dnssec-ds-mismatch", "example.com")
                .says("mend the delegation first")
                .doesNotSay("replace the DS record");
    }
}
