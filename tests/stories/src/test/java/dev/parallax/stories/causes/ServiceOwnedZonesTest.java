package dev.parallax.stories.causes;

import dev.parallax.simulator.cloud.AwsStandIn;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Zones that Route 53 does not let their users edit. */
class ServiceOwnedZonesTest extends CloudStory {
    private static final String SERVICE = "eks.us-east-1.amazonaws.com";

    @BeforeEach
    void hideTheIssuer() {
        vpcVantage("prod", PROD);
        account.vpc(PROD, true, true);
        inAccount();
        world.domain("amazonaws.com").a("oidc.eks.us-east-1", "198.51.100.41");
        world.privateZone(SERVICE, PROD).a("@", "10.0.3.9");
    }

    @Test
    void anEndpointsPrivateDnsHidesASiblingName() {
        account.interfaceEndpoint(PROD, "com.amazonaws.us-east-1.eks");
        account.interfaceEndpoint(PROD, "com.amazonaws.us-east-1.sts", "sts.us-east-1.amazonaws.com");
        String id = account.interfaceEndpoint(PROD, "com.amazonaws.us-east-1.eks", SERVICE);
        watch("oidc." + SERVICE);

        check().findsOnly("private-zone-shadows-public", SERVICE)
                .confirmed()
                .says("modify-vpc-endpoint --region us-east-1 --vpc-endpoint-id " + id)
                .doesNotSay("to the private zone as well");
    }

    @Test
    void withoutThePermissionTheEndpointIsOnlySuspected() {
        account.refuse("DescribeVpcEndpoints", AwsStandIn.ec2Error(403, "UnauthorizedOperation"));
        watch("oidc." + SERVICE);

        check().cannotSee("aws/ec2")
                .findsOnly("private-zone-shadows-public", SERVICE)
                .likely()
                .says("usually belongs to a private endpoint", "ec2:DescribeVpcEndpoints");
    }

    @Test
    void aCloudMapNamespaceGetsNoCommand() {
        inAccount(world.domain("example.com").a("www", "198.51.100.10"), world.privateZone("example.com", PROD));
        account.linkPrivateZonesTo("servicediscovery.amazonaws.com");
        watch("www.example.com");

        check().findsOnly("private-zone-shadows-public", "example.com")
                .says("only AWS Cloud Map can change")
                .doesNotSay("change-resource-record-sets");
    }
}
