package dev.parallax.engine.clouds;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.fact.HostedZone;
import org.junit.jupiter.api.Test;

class CloudsTest {
    @Test
    void everyCloudThatAZoneCanNameIsListedOnce() {
        assertThat(Clouds.ALL).extracting(Cloud::id).containsExactlyInAnyOrder(HostedZone.Cloud.values());
    }
}
