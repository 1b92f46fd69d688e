package dev.parallax.collectors.provider;

import dev.parallax.core.config.Provider;
import dev.parallax.core.fact.Heartbeat;
import java.util.List;

/**
 * One type of provider, as its package offers it to the task runner.
 *
 * @param settings the record that the configuration has for it
 * @param api what the heartbeat calls it
 */
public record ProviderType<P extends Provider>(Class<P> settings, Heartbeat.Api api, ReaderFactory<P> factory) {

    /** Makes the reader of one provider. */
    public interface ReaderFactory<P> {
        /** {@code onlyOne} says that the configuration has no other provider of this type. */
        ProviderReader open(P provider, boolean onlyOne, ApiPace pace);
    }

    /** The provider must be of this type, and among the configured ones. */
    public ProviderReader open(Provider provider, List<Provider> configured, ApiPace pace) {
        boolean onlyOne = configured.stream().filter(settings::isInstance).count() == 1;
        return factory.open(settings.cast(provider), onlyOne, pace);
    }
}
