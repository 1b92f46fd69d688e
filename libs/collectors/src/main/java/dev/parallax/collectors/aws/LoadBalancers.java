package dev.parallax.collectors.aws;

import dev.parallax.collectors.provider.ApiTimestamps;
import dev.parallax.collectors.provider.Pagination;
import dev.parallax.collectors.provider.ProviderApi;
import dev.parallax.collectors.provider.SharedReading;
import dev.parallax.collectors.provider.TaskContext;
import dev.parallax.collectors.provider.UnreadableApiException;
import dev.parallax.core.dns.LoadBalancerName;
import dev.parallax.core.dns.Name;
import dev.parallax.core.event.Task;
import dev.parallax.core.fact.LoadBalancer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds a load balancer by its DNS name, for which neither of the two APIs has a filter. */
final class LoadBalancers implements ProviderApi<Task.FindLoadBalancer> {
    private static final String ACTION = "DescribeLoadBalancers";
    private static final String PERMISSION = "elasticloadbalancing:" + ACTION;

    private enum Generation {
        CURRENT("2015-12-01", "LoadBalancers"),
        CLASSIC("2012-06-01", "LoadBalancerDescriptions");

        private final String version;
        private final String listTag;

        Generation(String version, String listTag) {
            this.version = version;
            this.listTag = listTag;
        }
    }

    private record Shelf(String region, Generation generation) {}

    private final AwsAccount account;
    private final SignedApi api;
    private final SharedReading<Shelf, Map<Name, LoadBalancer.Listed>> recent = new SharedReading<>();

    LoadBalancers(AwsAccount account, SignedApi api) {
        this.account = account;
        this.api = api;
    }

    @Override
    public LoadBalancer read(Task.FindLoadBalancer task, TaskContext context) throws UnreadableApiException {
        LoadBalancerName name = LoadBalancerName.of(task.name())
                .orElseThrow(() -> new UnreadableApiException(task.name() + " is not a load balancer's name"));
        String region = account.regionsFor(name.region()).get(0);
        LoadBalancer.Listed listed =
                on(new Shelf(region, Generation.CURRENT), context).get(name.own());
        if (listed == null && name.mayBeClassic()) {
            listed = on(new Shelf(region, Generation.CLASSIC), context).get(name.own());
        }
        return new LoadBalancer(task.provider(), task.name(), listed, null);
    }

    private Map<Name, LoadBalancer.Listed> on(Shelf shelf, TaskContext context) throws UnreadableApiException {
        return recent.get(shelf, context, () -> {
            Map<Name, LoadBalancer.Listed> byName = new HashMap<>();
            for (XmlElement member : Pagination.all(PERMISSION, marker -> page(shelf, marker))) {
                member.text("DNSName").ifPresent(name -> byName.put(Name.of(name), describe(member)));
            }
            return byName;
        });
    }

    private Pagination.Page<XmlElement> page(Shelf shelf, @Nullable String marker) throws UnreadableApiException {
        XmlElement result = api.query(
                        "elasticloadbalancing",
                        shelf.generation.version,
                        shelf.region,
                        ACTION,
                        marker == null ? Map.of() : Map.of("Marker", marker))
                .flatMap(reply -> reply.all(ACTION + "Result").stream().findFirst())
                .orElseThrow(() -> AwsErrors.incomplete(PERMISSION));
        return new Pagination.Page<>(
                result.all(shelf.generation.listTag, "member"),
                result.text("NextMarker").orElse(null));
    }

    private static LoadBalancer.Listed describe(XmlElement member) {
        return new LoadBalancer.Listed(
                member.text("LoadBalancerName").orElse("without a name"),
                member.text("Type").orElse("classic"),
                member.text("State", "Code").orElse(null),
                member.text("State", "Reason").orElse(null),
                member.text("CreatedTime").flatMap(ApiTimestamps::parse).orElse(null),
                member.text("CanonicalHostedZoneId")
                        .or(() -> member.text("CanonicalHostedZoneNameID"))
                        .orElse(null));
    }

    @Override
    public void forget() {
        recent.clear();
    }
}
