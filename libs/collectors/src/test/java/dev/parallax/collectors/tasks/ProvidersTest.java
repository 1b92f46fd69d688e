package dev.parallax.collectors.tasks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.collectors.provider.ProviderType;
import dev.parallax.core.config.Provider;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProvidersTest {
    @Test
    void everyTypeOfProviderInTheConfigurationHasOneCollector() {
        assertThat(Providers.TYPES)
                .<Class<?>>map(ProviderType::settings)
                .containsExactlyInAnyOrderElementsOf(List.of(Provider.class.getPermittedSubclasses()));
        assertThat(Providers.TYPES).map(ProviderType::api).doesNotHaveDuplicates();
    }
}
