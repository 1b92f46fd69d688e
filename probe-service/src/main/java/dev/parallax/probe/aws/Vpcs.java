package dev.parallax.probe.aws;

import dev.parallax.core.event.Task;
import dev.parallax.core.fact.VpcAttributes;
import dev.parallax.probe.provider.Errand;
import dev.parallax.probe.provider.Source;
import dev.parallax.probe.provider.Unreadable;
import java.util.Map;
import java.util.Optional;

/** A VPC's DNS attributes. */
final class Vpcs implements Source<Task.ReadVpc> {
    private static final String ACTION = "DescribeVpcAttribute";

    private final Account account;
    private final SignedApi api;

    Vpcs(Account account, SignedApi api) {
        this.account = account;
        this.api = api;
    }

    @Override
    public VpcAttributes read(Task.ReadVpc task, Errand errand) throws Unreadable {
        for (String region : account.regionsFor(task.region())) {
            Optional<Boolean> support = attribute(region, task.network(), "enableDnsSupport");
            Optional<Boolean> hostnames =
                    support.isEmpty() ? support : attribute(region, task.network(), "enableDnsHostnames");
            if (support.isPresent() && hostnames.isPresent()) {
                return new VpcAttributes(
                        task.provider(),
                        task.network(),
                        new VpcAttributes.Switches(region, support.get(), hostnames.get()),
                        null);
            }
        }
        return new VpcAttributes(task.provider(), task.network(), null, null);
    }

    /** Empty if the region has no such VPC. */
    private Optional<Boolean> attribute(String region, String vpc, String attribute) throws Unreadable {
        Optional<Xml> reply =
                api.query("ec2", "2016-11-15", region, ACTION, Map.of("VpcId", vpc, "Attribute", attribute));
        if (reply.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(Boolean.parseBoolean(
                reply.get().text(attribute, "value").orElseThrow(() -> Failures.incomplete("ec2:" + ACTION))));
    }
}
