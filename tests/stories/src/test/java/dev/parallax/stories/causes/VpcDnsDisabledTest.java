package dev.parallax.stories.causes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.simulator.cloud.ApiStandIn;
import dev.parallax.simulator.cloud.AwsStandIn;
import dev.parallax.simulator.dns.Resolver;
import dev.parallax.simulator.dns.Zone;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class VpcDnsDisabledTest extends CloudStory {
    private final Zone outside = world.domain("example.com").a("www", "198.51.100.10");
    private final Zone inside = world.privateZone("corp.example.com", PROD).a("db", "10.0.0.5");
    private Resolver prod;

    @BeforeEach
    void watchTheDatabase() {
        prod = vpcVantage("prod", PROD);
        inAccount(inside);
        watch("db.corp.example.com");
    }

    private void switchHostnamesOff() {
        account.vpc(PROD, true, false);
        prod.forward("corp.example.com", world.resolver());
    }

    @Test
    void hostnamesAreOff() {
        switchHostnamesOff();

        check().findsOnly("vpc-dns-disabled", PROD)
                .critical()
                .confirmed()
                .unscoped()
                .says("has enableDnsHostnames off", "(" + inside.id() + ") is attached to " + PROD)
                .fixLists(
                        List.of("modify-vpc-attribute --region us-east-1 --vpc-id " + PROD + " --enable-dns-hostnames"))
                .doesNotSay("--enable-dns-support");
    }

    @Test
    void staysQuietAndAsksNothingWhileTheNameWorks() {
        account.vpc(PROD, true, false);

        check().isQuiet();
        assertThat(account.calls()).extracting(ApiStandIn.Seen::action).containsOnly("Route53");
    }

    @Test
    void withoutDnsSupportTheUnreachableResolverIsNoSecondFinding() {
        account.vpc(PROD, false, false);
        watch("www." + outside.name());
        prod.stopReplying();
        impatient();

        check().findsOnly("vpc-dns-disabled", PROD)
                .affects("db.corp.example.com", "www.example.com")
                .says("has enableDnsSupport and enableDnsHostnames off");
    }

    @Test
    void hostnamesDoNotExplainAnUnreachableResolver() {
        account.vpc(PROD, true, false);
        prod.stopReplying();
        impatient();

        check().findsOnly("resolver-unreachable", "prod");
    }

    @Test
    void aZoneThatAnswersAndLacksTheNameNeedsNoEc2() {
        account.refuse("DescribeVpcAttribute", AwsStandIn.ec2Error(403, "UnauthorizedOperation"));
        inside.remove("db");

        CheckOutcome checked = check();
        checked.findsOnly("record-missing", "db.corp.example.com").confirmed().scope(inside.id());
        assertThat(checked.report().blindSpots()).isEmpty();
    }

    @Test
    void aDeniedEc2LeavesItUnexplainedAndNamesThePermission() {
        switchHostnamesOff();
        account.refuse("DescribeVpcAttribute", AwsStandIn.ec2Error(403, "UnauthorizedOperation"));

        check().cannotSee("aws/ec2")
                .findsOnly("unexplained", "db.corp.example.com")
                .says("ec2:DescribeVpcAttribute", inside.id());
    }

    @Test
    void theIncidentKeepsItsCauseWhileEc2IsDenied() {
        switchHostnamesOff();
        start();
        monitor.nextAlert();

        account.refuse("DescribeVpcAttribute", AwsStandIn.ec2Error(403, "UnauthorizedOperation"));
        monitor.runFor(Duration.ofSeconds(45));

        assertThat(monitor.alerts()).containsExactly("opened vpc-dns-disabled");
    }

    @Test
    void aResolverThatAnswersWithoutDnsSupportIsNotTheVpcs() {
        account.vpc(PROD, false, false);
        prod.forward("corp.example.com", world.resolver());

        check().findsOnly("vpc-dns-disabled", PROD).likely().says("so another answers at prod");
    }

    @Test
    void aZoneThatLacksTheNameHasNoPartWhereOtherServersAreAsked() {
        account.vpc(PROD, false, false);
        inside.remove("db");
        prod.forward("corp.example.com", world.resolver());

        check().findsOnly("record-missing", "db.corp.example.com");
    }
}
