package dev.parallax.stories.causes;

import dev.parallax.simulator.cloud.AwsStandIn;
import dev.parallax.simulator.dns.Zone;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LoadBalancerMissingTest extends CloudStory {
    private final Zone amazon = world.domain("amazonaws.com");

    @BeforeEach
    void watchItsName() {
        publicVantage();
        watch(BALANCER);
    }

    @Test
    void itWasDeleted() {
        inAccount();

        check().findsOnly("load-balancer-missing", BALANCER)
                .critical()
                .confirmed()
                .says("No load balancer of aws")
                .fixLists(List.of("aws elbv2 describe-load-balancers --region us-east-1"));
    }

    @Test
    void staysQuietWhenAnotherAccountsResolves() {
        inAccount();
        amazon.a(BALANCER + ".", "198.51.100.20");

        check().isQuiet();
    }

    @Test
    void itsDnsDecidesWithoutAProvider() {
        check().findsOnly("load-balancer-missing", BALANCER)
                .critical()
                .says("made in the last few minutes looks the same");
    }

    @Test
    void provisioningIsOnlyANoteWhateverTheGrace() {
        inAccount();
        configure("diagnosis: {provisioning-grace: 0s}");
        account.loadBalancer(BALANCER, "application", "provisioning", ago(MINUTE));

        check().findsOnly("load-balancer-missing", BALANCER).info().says(BALANCER + " is still provisioning");
    }

    @Test
    void aClassicOneIsExcusedUntilTheGraceEnds() {
        inAccount();
        account.classicLoadBalancer(BALANCER, ago(Duration.ofMinutes(14)));
        check().findsOnly("load-balancer-missing", BALANCER).info();

        clock.advance(Duration.ofMinutes(2));
        check().findsOnly("load-balancer-missing", BALANCER)
                .critical()
                .says(BALANCER + " exists, but its name does not resolve");
    }

    @Test
    void aFailedOneIsNotExcusedByItsYouth() {
        inAccount();
        account.loadBalancer(BALANCER, "application", "failed", ago(MINUTE));

        check().findsOnly("load-balancer-missing", BALANCER).critical().says("state failed");
    }

    @Test
    void aDeniedListingIsNotTakenForADeletion() {
        inAccount();
        account.refuse("DescribeLoadBalancers", AwsStandIn.error(403, "AccessDenied"));

        check().cannotSee("aws/elb")
                .findsOnly("load-balancer-missing", BALANCER)
                .doesNotSay("No load balancer of");
    }

    @Test
    void oneWithoutPublicIpv4IsNotMissing() {
        amazon.set(BALANCER + ".", "AAAA", "2001:db8::1");

        check().findsOnly("record-missing", BALANCER).says("Have its A record switched on there");
    }

    @Test
    void itHasLeftOneAvailabilityZone() {
        amazon.a(BALANCER + ".", "198.51.100.20");
        watch("us-east-1a." + BALANCER);

        check().findsOnly("load-balancer-missing", "us-east-1a." + BALANCER)
                .says("only while the load balancer is in that zone")
                .doesNotSay("made again");
    }
}
