package dev.parallax.collectors.aws;

import dev.parallax.collectors.provider.Pagination;
import dev.parallax.collectors.provider.ProviderApi;
import dev.parallax.collectors.provider.TaskContext;
import dev.parallax.collectors.provider.UnreadableApiException;
import dev.parallax.core.dns.Name;
import dev.parallax.core.event.Task;
import dev.parallax.core.fact.VpcEndpoints;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A VPC's endpoints with private DNS. */
final class InterfaceEndpoints implements ProviderApi<Task.ReadVpcEndpoints> {
    private static final String ACTION = "DescribeVpcEndpoints";
    private static final String PERMISSION = "ec2:" + ACTION;

    private final AwsAccount account;
    private final SignedApi api;

    InterfaceEndpoints(AwsAccount account, SignedApi api) {
        this.account = account;
        this.api = api;
    }

    @Override
    public VpcEndpoints read(Task.ReadVpcEndpoints task, TaskContext context) throws UnreadableApiException {
        String region = account.regionsFor(task.region()).get(0);
        List<VpcEndpoints.Endpoint> endpoints = new ArrayList<>();
        for (XmlElement item : Pagination.all(PERMISSION, token -> page(region, task.network(), token))) {
            if (is(item, "vpcId", task.network())
                    && is(item, "privateDnsEnabled", "true")
                    && !is(item, "state", "deleted")) {
                endpoints.add(new VpcEndpoints.Endpoint(
                        item.text("vpcEndpointId").orElseThrow(() -> AwsErrors.incomplete(PERMISSION)),
                        region,
                        item.text("serviceName").orElse("an unnamed service"),
                        item.all("dnsEntrySet", "item").stream()
                                .flatMap(entry -> entry.text("dnsName").stream())
                                .map(Name::of)
                                .toList()));
            }
        }
        return new VpcEndpoints(task.provider(), task.network(), endpoints, null);
    }

    private static boolean is(XmlElement item, String tag, String value) {
        return item.text(tag).filter(value::equalsIgnoreCase).isPresent();
    }

    private Pagination.Page<XmlElement> page(String region, String vpc, @Nullable String token)
            throws UnreadableApiException {
        Map<String, String> parameters = new HashMap<>(Map.of("Filter.1.Name", "vpc-id", "Filter.1.Value.1", vpc));
        if (token != null) {
            parameters.put("NextToken", token);
        }
        XmlElement reply = api.query("ec2", "2016-11-15", region, ACTION, parameters)
                .filter(found -> !found.all("vpcEndpointSet").isEmpty())
                .orElseThrow(() -> AwsErrors.incomplete(PERMISSION));
        return new Pagination.Page<>(
                reply.all("vpcEndpointSet", "item"), reply.text("nextToken").orElse(null));
    }
}
