package dev.parallax.engine.clouds;

import com.google.common.base.CaseFormat;
import dev.parallax.core.dns.LoadBalancerName;
import dev.parallax.core.fact.LoadBalancer;
import dev.parallax.core.fact.VpcEndpoints;
import dev.parallax.engine.text.Commands;

/** Commands for the causes that only AWS has: a VPC's DNS attributes and endpoints, and load balancers. */
public final class AwsCommands {
    private AwsCommands() {}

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

    public static String disablePrivateDns(VpcEndpoints.Endpoint endpoint) {
        return Commands.of(
                "aws",
                "ec2",
                "modify-vpc-endpoint",
                "--region",
                endpoint.region(),
                "--vpc-endpoint-id",
                endpoint.id(),
                "--no-private-dns-enabled");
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
