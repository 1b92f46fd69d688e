package dev.parallax.collectors.google;

import dev.parallax.collectors.provider.ApiRetries;
import dev.parallax.collectors.provider.ProviderReader;
import dev.parallax.core.config.Provider;
import dev.parallax.core.event.Task;

/** A Google Cloud project as a provider. */
public final class Google {
    private Google() {}

    public static ProviderReader reader(Provider.CloudDns provider, ApiRetries retries) {
        CloudDnsApi api = new CloudDnsApi(provider, retries);
        return new ProviderReader(() -> {})
                .serving(Task.ReadProvider.class, new CloudDns(api))
                .serving(Task.ReadForwarding.class, new ServerPolicies(api));
    }
}
