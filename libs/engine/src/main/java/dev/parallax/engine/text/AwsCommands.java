package dev.parallax.engine.text;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.CaseFormat;
import dev.parallax.core.dns.LoadBalancerName;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import dev.parallax.core.fact.Forwarding;
import dev.parallax.core.fact.HostedZone;
import dev.parallax.core.fact.LoadBalancer;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Commands of the AWS command line. */
public final class AwsCommands {
    private AwsCommands() {}

    static String setRecord(HostedZone zone, Question record, List<String> rdata, int ttl) {
        ObjectNode batch = JsonNodeFactory.instance.objectNode();
        var records = batch.putArray("Changes")
                .addObject()
                .put("Action", "UPSERT")
                .putObject("ResourceRecordSet")
                .put("Name", record.name().text())
                .put("Type", record.type().name())
                .put("TTL", ttl)
                .putArray("ResourceRecords");
        rdata.forEach(value -> records.addObject().put("Value", value));
        return Commands.of(
                "aws",
                "route53",
                "change-resource-record-sets",
                "--hosted-zone-id",
                zone.id(),
                "--change-batch",
                Commands.json(batch));
    }

    static String attach(HostedZone zone, String network) {
        String region = zone.networks().stream()
                .map(HostedZone.Network::region)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("REGION");
        return Commands.of(
                "aws",
                "route53",
                "associate-vpc-with-hosted-zone",
                "--hosted-zone-id",
                zone.id(),
                "--vpc",
                "VPCRegion=" + region + ",VPCId=" + network);
    }

    static String setRegistrarServers(Name domain, List<Name> servers) {
        return Commands.of(Stream.concat(
                Stream.of(
                        "aws",
                        "route53domains",
                        "update-domain-nameservers",
                        "--region",
                        "us-east-1",
                        "--domain-name",
                        domain,
                        "--nameservers"),
                servers.stream().map(server -> "Name=" + server)));
    }

    public static String enable(String vpc, String region, String attribute) {
        return Commands.of(
                "aws",
                "ec2",
                "modify-vpc-attribute",
                "--region",
                region,
                "--vpc-id",
                vpc,
                "--" + CaseFormat.LOWER_CAMEL.to(CaseFormat.LOWER_HYPHEN, attribute),
                "{\"Value\":true}");
    }

    public static String showAttribute(String vpc, String region, String attribute) {
        return Commands.of(
                "aws", "ec2", "describe-vpc-attribute", "--region", region, "--vpc-id", vpc, "--attribute", attribute);
    }

    public static String dropRule(String vpc, Forwarding.Rule rule) {
        return Commands.of(
                "aws",
                "route53resolver",
                "disassociate-resolver-rule",
                "--region",
                rule.home(),
                "--vpc-id",
                vpc,
                "--resolver-rule-id",
                rule.id());
    }

    public static String showLoadBalancer(LoadBalancer.Listed balancer, String region) {
        boolean classic = balancer.type().equals("classic");
        return Commands.of(
                "aws",
                classic ? "elb" : "elbv2",
                "describe-load-balancers",
                "--region",
                region,
                classic ? "--load-balancer-names" : "--names",
                balancer.name());
    }

    public static String listLoadBalancers(LoadBalancerName like) {
        String current = Commands.of("aws", "elbv2", "describe-load-balancers", "--region", like.region());
        return like.mayBeClassic()
                ? current + " or " + Commands.of("aws", "elb", "describe-load-balancers", "--region", like.region())
                : current;
    }
}
