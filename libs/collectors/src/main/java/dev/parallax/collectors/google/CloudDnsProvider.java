package dev.parallax.collectors.google;

import dev.parallax.collectors.provider.ApiRetries;
import dev.parallax.collectors.provider.ProviderReader;
import dev.parallax.collectors.provider.ProviderType;
import dev.parallax.core.config.Provider;
import dev.parallax.core.event.Task;
import dev.parallax.core.fact.Heartbeat;

/** A Google Cloud project as a provider. */
public final class CloudDnsProvider {
    public static final ProviderType<Provider.CloudDns> TYPE = new ProviderType<>(
            Provider.CloudDns.class,
            Heartbeat.Api.CLOUD_DNS,
            (provider, onlyOne, pace) -> reader(provider, pace.retries()));

    private CloudDnsProvider() {}

    static ProviderReader reader(Provider.CloudDns provider, ApiRetries retries) {
        CloudDnsApi api = new CloudDnsApi(provider, retries);
        return new ProviderReader(() -> {})
                .serving(Task.ReadProvider.class, new CloudDns(api))
                .serving(Task.ReadForwarding.class, new ServerPolicies(api));
    }
}
