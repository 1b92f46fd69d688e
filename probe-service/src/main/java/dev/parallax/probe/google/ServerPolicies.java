package dev.parallax.probe.google;

import com.google.api.services.dns.model.PoliciesListResponse;
import com.google.api.services.dns.model.Policy;
import dev.parallax.core.dns.Name;
import dev.parallax.core.event.Task;
import dev.parallax.core.fact.Forwarding;
import dev.parallax.core.fact.HostedZone;
import dev.parallax.probe.provider.Errand;
import dev.parallax.probe.provider.Pages;
import dev.parallax.probe.provider.Source;
import dev.parallax.probe.provider.Unreadable;
import java.util.List;
import java.util.stream.Stream;

/** A network's outbound server policy, which sends every query to other servers before any private zone is asked. */
final class ServerPolicies implements Source<Task.ReadForwarding> {
    private static final String PERMISSION = "dns.policies.list";

    private final CloudDnsApi api;

    ServerPolicies(CloudDnsApi api) {
        this.api = api;
    }

    @Override
    public Forwarding read(Task.ReadForwarding task, Errand errand) throws Unreadable {
        List<Policy> policies = Pages.all(PERMISSION, token -> {
            PoliciesListResponse page = api.call(
                    PERMISSION,
                    errand,
                    dns -> dns.policies()
                            .list(api.project())
                            .setPageToken(token)
                            .execute());
            return new Pages.Page<>(CloudDnsText.orNone(page.getPolicies()), page.getNextPageToken());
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
