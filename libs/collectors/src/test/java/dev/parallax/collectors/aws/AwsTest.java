package dev.parallax.collectors.aws;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import dev.parallax.collectors.provider.ApiPace;
import dev.parallax.collectors.provider.ApiRetries;
import dev.parallax.collectors.provider.ProviderReader;
import dev.parallax.collectors.provider.ReaderCalls;
import dev.parallax.core.config.Provider;
import dev.parallax.core.dns.Name;
import dev.parallax.core.event.Task;
import dev.parallax.core.fact.Forwarding;
import dev.parallax.core.fact.LoadBalancer;
import dev.parallax.core.fact.ProviderFact;
import dev.parallax.core.fact.VpcAttributes;
import dev.parallax.core.json.Json;
import dev.parallax.localfleet.Installation;
import dev.parallax.simulator.cloud.ApiStandIn;
import dev.parallax.simulator.cloud.AwsStandIn;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Credentials, and the APIs beside Route 53. */
class AwsTest {
    private static final Instant CREATED = Instant.parse("2026-03-01T12:00:00Z");
    private static final String ROLE = "arn:aws:iam::123456789012:role/parallax";
    private static final Task.OfProvider VPC = new Task.ReadVpc("public", "cloud", "vpc-1", "eu-west-1");
    private static final Task.OfProvider RULES = new Task.ReadForwarding("public", "cloud", "vpc-1", "eu-west-1");
    private static final Task.OfProvider BALANCER = balancer("web-1.eu-west-1.elb.amazonaws.com");

    private final LargeAccount route53 = new LargeAccount();
    private final AwsStandIn aws = new AwsStandIn(route53.endpoint());
    private ProviderReader reader = reader(List.of(), null, null, ReaderCalls.PATIENT);

    private ProviderReader reader(List<String> regions, String profile, String role, ApiRetries retries) {
        return AwsProvider.reader(
                new Provider.Aws("cloud", List.of(), regions, profile, role, URI.create(aws.endpoint())),
                true,
                new ApiPace(retries, Duration.ZERO));
    }

    private static Task.OfProvider balancer(String name) {
        return new Task.FindLoadBalancer("public", "cloud", Name.of(name));
    }

    private String failureOf(Task.OfProvider task) {
        return ReaderCalls.one(reader, task, ProviderFact.class).failure();
    }

    @AfterEach
    void close() {
        reader.close();
        aws.close();
        route53.close();
    }

    @Test
    void readsBothAttributesInTheVpcsRegion() {
        assertThat(ReaderCalls.one(reader, VPC, VpcAttributes.class))
                .isEqualTo(new VpcAttributes("cloud", "vpc-1", null, null));
        aws.vpc("vpc-1", true, false);

        assertThat(ReaderCalls.one(reader, VPC, VpcAttributes.class).switches())
                .isEqualTo(new VpcAttributes.Switches("eu-west-1", true, false));
        assertThat(aws.calls())
                .allMatch(call -> call.request().header("Authorization").contains("/eu-west-1/ec2/aws4_request"));
    }

    @Test
    void readsTheVpcsOwnRulesFromAllPages() {
        aws.rule("vpc-2", "example.org", "192.0.2.1");
        String forward = aws.rule("vpc-1", "example.com", "192.0.2.53", "192.0.2.54");
        String system = aws.rule("vpc-1", "db.example.com");

        assertThat(ReaderCalls.one(reader, RULES, Forwarding.class).rules())
                .containsExactly(
                        new Forwarding.Rule(
                                forward,
                                "office",
                                "eu-west-1",
                                Name.of("example.com"),
                                List.of("192.0.2.53", "192.0.2.54")),
                        new Forwarding.Rule(system, "office", "eu-west-1", Name.of("db.example.com"), List.of()));
    }

    @ParameterizedTest
    @CsvSource({
        "dualstack.web-1.eu-west-1.elb.amazonaws.com, application",
        "us-east-1a.tcp-2.elb.us-east-1.amazonaws.com, network",
        "internal-old-3.cn-north-1.elb.amazonaws.com.cn, classic",
        "gone-4.eu-west-1.elb.amazonaws.com,"
    })
    void findsEachKindOfLoadBalancerOnAnyPage(String name, String type) {
        aws.loadBalancer("Web-1.eu-west-1.elb.amazonaws.com", "application", "active", CREATED);
        aws.loadBalancer("tcp-2.elb.us-east-1.amazonaws.com", "network", "provisioning", CREATED);
        aws.classicLoadBalancer("other-9.cn-north-1.elb.amazonaws.com.cn", CREATED);
        aws.classicLoadBalancer("internal-old-3.cn-north-1.elb.amazonaws.com.cn", CREATED);

        LoadBalancer fact = ReaderCalls.one(reader, balancer(name), LoadBalancer.class);

        assertThat(fact.failure()).isNull();
        assertThat(Optional.ofNullable(fact.listed()).map(listed -> listed.type() + " " + listed.createdAt()))
                .isEqualTo(Optional.ofNullable(type).map(expected -> expected + " " + CREATED));
    }

    @Test
    void eachDenialNamesItsPermissionAndLeavesTheZonesInSight() {
        aws.refuse("DescribeVpcAttribute", AwsStandIn.ec2Error(403, "UnauthorizedOperation"));
        aws.refuse("ListResolverRuleAssociations", AwsStandIn.resolverError("AccessDeniedException"));
        aws.refuse("DescribeLoadBalancers", AwsStandIn.error(403, "AccessDenied"));

        assertThat(failureOf(VPC)).endsWith("lacks ec2:DescribeVpcAttribute");
        assertThat(failureOf(RULES))
                .contains("lacks route53resolver:ListResolverRuleAssociations, or ec2:DescribeVpcs");
        assertThat(failureOf(BALANCER)).endsWith("lacks elasticloadbalancing:DescribeLoadBalancers");
        assertThat(failureOf(ReaderCalls.listing("www.example.com", 0))).isNull();
    }

    @Test
    void throttlingIsWaitedOut() {
        aws.refuse("DescribeVpcAttribute", 0, 2, AwsStandIn.ec2Error(503, "RequestLimitExceeded"));
        aws.refuse("ListResolverRuleAssociations", 0, 2, AwsStandIn.resolverError("ThrottlingException"));
        aws.refuse("DescribeLoadBalancers", 0, 2, AwsStandIn.error(400, "Throttling"));

        assertThat(ReaderCalls.all(reader, List.of(VPC, RULES, BALANCER)))
                .hasSize(3)
                .allMatch(fact -> fact.failure() == null);
    }

    @Test
    void noReplyAndRepliesOfAnotherShapeAreBlindSpots() {
        aws.refuse("ListResolverRuleAssociations", new ApiStandIn.Response(200, "{}"));
        aws.refuse("DescribeLoadBalancers", new ApiStandIn.Response(200, "<html/>"));
        aws.ignore("DescribeVpcAttribute");
        assertThat(Stream.of(RULES, BALANCER).map(this::failureOf)).allMatch(reason -> reason.contains("incomplete"));

        reader.close();
        reader = reader(List.of(), null, null, ReaderCalls.IMPATIENT);
        assertThat(failureOf(VPC)).contains("ec2:DescribeVpcAttribute got no answer");
    }

    @Test
    void callsNoRegionThatIsNotListed() {
        reader = reader(List.of("us-east-1"), null, null, ReaderCalls.PATIENT);

        assertThat(failureOf(BALANCER)).isEqualTo("eu-west-1 is not among the provider's regions");
        assertThat(aws.calls()).isEmpty();
    }

    @Test
    void everyApiIsCalledAsTheRole() {
        reader = reader(List.of(), null, ROLE, ReaderCalls.PATIENT);

        assertThat(Stream.of(ReaderCalls.listing("www.example.com", 0), VPC).map(this::failureOf))
                .containsOnlyNulls();
        assertThat(aws.calls())
                .extracting(ApiStandIn.Seen::action)
                .containsExactly("AssumeRole", "Route53", "DescribeVpcAttribute");
        assertThat(aws.calls().get(0).request().parameter("RoleArn")).isEqualTo(ROLE);
        assertThat(aws.calls().subList(1, 3))
                .allMatch(call -> call.request().header("Authorization").contains(AwsStandIn.ASSUMED_KEY));
    }

    @Test
    void aRoleThatCannotBeAssumedIsNotBlamedOnRoute53() {
        aws.refuse("AssumeRole", AwsStandIn.error(403, "AccessDenied"));
        reader = reader(List.of(), null, ROLE, ReaderCalls.PATIENT);

        assertThat(failureOf(ReaderCalls.listing("www.example.com", 0))).endsWith("lacks sts:AssumeRole on " + ROLE);
    }

    @Test
    void aProfileIsReadFromTheSharedFileOrNamedAsMissing(@TempDir Path home) throws IOException {
        Map<String, Path> files = Map.of(
                "aws.sharedCredentialsFile",
                        Files.writeString(
                                home.resolve("credentials"),
                                "[prod]\naws_access_key_id=PRODKEY\naws_secret_access_key=secret\n"),
                "aws.configFile", Files.writeString(home.resolve("config"), ""));
        files.forEach((property, file) -> System.setProperty(property, file.toString()));
        try {
            reader = reader(List.of(), "prod", null, ReaderCalls.PATIENT);
            assertThat(failureOf(VPC)).isNull();
            assertThat(aws.calls().get(0).request().header("Authorization")).contains("PRODKEY");

            reader.close();
            reader = reader(List.of(), "staging", null, ReaderCalls.PATIENT);
            assertThat(failureOf(VPC)).contains("from profile staging");
        } finally {
            files.keySet().forEach(System::clearProperty);
        }
    }

    @Test
    void thePolicyGrantsExactlyWhatIsCalled() throws IOException {
        IntStream.range(0, 400).forEach(n -> route53.zone("Z" + n, "team" + n + ".example.com", null));
        aws.rule("vpc-1", "example.com", "192.0.2.53");
        Task.OfProvider listing = ReaderCalls.listing("team1.example.com", 0);
        Stream.of(
                        listing,
                        listing,
                        VPC,
                        new Task.ReadVpcEndpoints("public", "cloud", "vpc-1", "eu-west-1"),
                        RULES,
                        BALANCER)
                .forEach(task -> assertThat(failureOf(task)).isNull());

        JsonNode policy = Json.read(
                Files.readString(Installation.current().root().resolve("deploy/aws-iam-policy.json")), JsonNode.class);
        assertThat(policy.findValues("Action").stream()
                        .flatMap(actions -> Lists.newArrayList(actions).stream())
                        .map(JsonNode::asText)
                        // AWS checks this one on behalf of ListResolverRuleAssociations.
                        .filter(action -> !action.equals("ec2:DescribeVpcs")))
                .hasSameElementsAs(Stream.concat(
                                route53.calls().stream(),
                                aws.calls().stream()
                                        .filter(call -> !call.action().equals("Route53")))
                        .map(call -> (route53.calls().contains(call)
                                        ? "route53"
                                        : call.request()
                                                .header("Authorization")
                                                .replaceFirst(".*/(\\w+)/aws4_request.*", "$1"))
                                + ":" + call.action())
                        .toList());
    }
}
