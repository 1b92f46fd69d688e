package dev.parallax.collectors.aws;

import dev.parallax.collectors.provider.ProviderApi;
import dev.parallax.collectors.provider.TaskContext;
import dev.parallax.collectors.provider.UnreadableApiException;
import dev.parallax.core.event.Task;
import dev.parallax.core.fact.VpcAttributes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A VPC's DNS attributes. */
final class Vpcs implements ProviderApi<Task.ReadVpc> {
    private static final String ACTION = "DescribeVpcAttribute";

    private final AwsAccount account;
    private final SignedApi api;

    Vpcs(AwsAccount account, SignedApi api) {
        this.account = account;
        this.api = api;
    }

    @Override
    public VpcAttributes read(Task.ReadVpc task, TaskContext context) throws UnreadableApiException {
        for (String region : regions(task)) {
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

    private List<String> regions(Task.ReadVpc task) throws UnreadableApiException {
        List<String> usual = account.regionsFor(task.region());
        return task.region() != null || !account.provider().regions().isEmpty()
                ? usual
                : Stream.concat(
                                task.likelyRegions().stream()
                                        .filter(region -> Partitions.isRegionBeside(region, account.homeRegion())),
                                usual.stream())
                        .distinct()
                        .toList();
    }

    /** Empty if the region has no such VPC. */
    private Optional<Boolean> attribute(String region, String vpc, String attribute) throws UnreadableApiException {
        Optional<XmlElement> reply =
                api.query("ec2", "2016-11-15", region, ACTION, Map.of("VpcId", vpc, "Attribute", attribute));
        if (reply.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(Boolean.parseBoolean(
                reply.get().text(attribute, "value").orElseThrow(() -> AwsErrors.incomplete("ec2:" + ACTION))));
    }
}
