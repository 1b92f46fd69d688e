package dev.parallax.collectors.google;

import com.google.api.services.dns.model.PoliciesListResponse;
import com.google.api.services.dns.model.Policy;
import dev.parallax.collectors.provider.Pagination;
import dev.parallax.collectors.provider.ProviderApi;
import dev.parallax.collectors.provider.TaskContext;
import dev.parallax.collectors.provider.UnreadableApiException;
import dev.parallax.core.dns.Name;
import dev.parallax.core.event.Task;
import dev.parallax.core.fact.Forwarding;
import dev.parallax.core.fact.HostedZone;
import java.util.List;
import java.util.stream.Stream;

/** A network's outbound server policy, which sends every query to other servers before any private zone is asked. */
final class ServerPolicies implements ProviderApi<Task.ReadForwarding> {
    private static final String PERMISSION = "dns.policies.list";

    private final CloudDnsApi api;

    ServerPolicies(CloudDnsApi api) {
        this.api = api;
    }

    @Override
    public Forwarding read(Task.ReadForwarding task, TaskContext context) throws UnreadableApiException {
        List<Policy> policies = Pagination.all(PERMISSION, token -> {
            PoliciesListResponse page = api.call(
                    PERMISSION,
                    context,
                    dns -> dns.policies()
                            .list(api.project())
                            .setPageToken(token)
                            .execute());
            return new Pagination.Page<>(CloudDnsText.orNone(page.getPolicies()), page.getNextPageToken());
        });
        List<Forwarding.Rule> rules = policies.stream()
                .filter(policy -> CloudDnsText.orNone(policy.getNetworks()).stream()
                        .anyMatch(network -> new HostedZone.Network(CloudDnsText.path(network.getNetworkUrl()), null)
                                .is(task.network())))
                .map(policy -> new Forwarding.Rule(policy.getName(), null, api.project(), Name.ROOT, targets(policy)))
                .filter(rule -> !rule.targets().isEmpty())
                .toList();
        return new Forwarding(task.provider(), task.network(), rules, null);
    }

    private static List<String> targets(Policy policy) {
        return Stream.ofNullable(policy.getAlternativeNameServerConfig())
                .flatMap(config -> CloudDnsText.orNone(config.getTargetNameServers()).stream())
                .flatMap(target -> CloudDnsText.firstGiven(target.getIpv4Address(), target.getIpv6Address()))
                .toList();
    }
}
