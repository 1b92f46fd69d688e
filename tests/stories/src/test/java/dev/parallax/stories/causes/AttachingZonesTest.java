package dev.parallax.stories.causes;

import dev.parallax.simulator.cloud.AwsStandIn;
import dev.parallax.simulator.cloud.Route53StandIn;
import dev.parallax.simulator.dns.Zone;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The fix for an unattached zone depends on where the network is, and on what else it has. */
class AttachingZonesTest extends CloudStory {
    private final Zone inside = world.privateZone("corp.example.com", PROD).a("db", "10.0.0.5");

    @BeforeEach
    void lookFromAnotherRegion() {
        world.domain("example.com");
        vantage(
                "name: staging, kind: vpc, network: %s, resolv-conf: '%s'"
                        .formatted(STAGING, write("resolv.conf", "search eu-west-1.compute.internal\n")),
                world.resolver(STAGING));
        inAccount(inside);
        watch("db.corp.example.com");
    }

    @Test
    void theCommandNamesTheVpcsOwnRegion() {
        account.vpc(STAGING, true, true);

        check().findsOnly("private-zone-not-attached", "corp.example.com")
                .confirmed()
                .says("VPCRegion=eu-west-1,VPCId=" + STAGING)
                .doesNotSay("authorization", "enableDnsHostnames", "hides every public name");
    }

    @Test
    void anotherAccountsVpcIsAuthorizedFirst() {
        try (Route53StandIn none = Route53StandIn.start();
                AwsStandIn other = new AwsStandIn(none.endpoint())) {
            other.vpc(STAGING, true, false);
            provider("{type: aws, name: spoke, endpoint: '" + other.endpoint() + "'}");

            check().findsOnly("private-zone-not-attached", "corp.example.com")
                    .says(
                            "in the account of provider aws: `aws route53 create-vpc-association-authorization",
                            "in the account of provider spoke: `aws route53 associate-vpc-with-hosted-zone",
                            "Switch on both enableDnsSupport and enableDnsHostnames");
        }
    }

    @Test
    void aSpokeThatForwardsTheZoneGainsNothingByAttachingIt() {
        account.vpc(STAGING, true, true);
        account.rule(STAGING, "corp.example.com", "192.0.2.53");

        check().findsOnly("private-zone-not-attached", "corp.example.com")
                .likely()
                .says("Make 192.0.2.53 answer from the zone")
                .doesNotSay("associate-vpc-with-hosted-zone");
    }

    @Test
    void noneOfSeveralEnvironmentsZonesIsPicked() {
        inAccount(world.privateZone("corp.example.com", "vpc-00000001").a("db", "10.1.0.5"));

        check().findsOnly("private-zone-not-attached", "corp.example.com")
                .likely()
                .says("one for each environment")
                .doesNotSay("associate-vpc-with-hosted-zone");
    }

    @Test
    void aTwinOfAPublicZoneComesWithAWarning() {
        world.domain("corp.example.com");

        check().findsOnly("private-zone-not-attached", "corp.example.com")
                .says("hides every public name in corp.example.com");
    }
}
