package dev.parallax.collectors.aws;

import dev.parallax.collectors.provider.ApiRetries;
import dev.parallax.collectors.provider.ProviderReader;
import dev.parallax.core.config.Provider;
import dev.parallax.core.event.Task;
import java.time.Duration;

/** An AWS account as a provider. */
public final class Aws {
    private Aws() {}

    /** No client is made before a task needs it, since loading the SDK takes longer than a whole check without it. */
    public static ProviderReader reader(Provider.Aws provider, boolean onlyAccount, ApiRetries retries) {
        return reader(provider, onlyAccount, retries, Route53RateLimit.WINDOW);
    }

    static ProviderReader reader(Provider.Aws provider, boolean onlyAccount, ApiRetries retries, Duration paceWindow) {
        AwsAccount account = new AwsAccount(provider, retries);
        SignedApi api = new SignedApi(account);
        return new ProviderReader(account::close)
                .serving(Task.ReadProvider.class, new Route53(new Route53Api(account, onlyAccount, paceWindow)))
                .serving(Task.ReadVpc.class, new Vpcs(account, api))
                .serving(Task.ReadForwarding.class, new ResolverRules(account, api))
                .serving(Task.FindLoadBalancer.class, new LoadBalancers(account, api));
    }
}
