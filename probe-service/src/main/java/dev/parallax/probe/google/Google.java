package dev.parallax.probe.google;

import dev.parallax.core.config.Provider;
import dev.parallax.core.event.Task;
import dev.parallax.probe.provider.ProviderReader;
import dev.parallax.probe.provider.Retries;

/** A Google Cloud project as a provider. */
public final class Google {
    private Google() {}

    public static ProviderReader reader(Provider.CloudDns provider, Retries retries) {
        CloudDnsApi api = new CloudDnsApi(provider, retries);
        return new ProviderReader(() -> {})
                .serving(Task.ReadProvider.class, new CloudDns(api))
                .serving(Task.ReadForwarding.class, new ServerPolicies(api));
    }
}
