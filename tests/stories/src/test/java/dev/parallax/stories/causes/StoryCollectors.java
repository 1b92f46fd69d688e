package dev.parallax.stories.causes;

import dev.parallax.collectors.provider.ApiPace;
import dev.parallax.collectors.provider.ApiRetries;
import dev.parallax.collectors.tasks.CollectorPace;
import dev.parallax.collectors.tasks.TaskRunner;
import dev.parallax.collectors.wire.DnsClient;
import dev.parallax.core.config.Configuration;
import java.time.Duration;

/** The real collectors, at the pace that stand-ins allow. */
public final class StoryCollectors {
    /** No quota and hardly any pause, but a long timeout, so that a busy machine is not taken for a dead API. */
    private static final CollectorPace PACE = new CollectorPace(
            new ApiPace(new ApiRetries(Duration.ofSeconds(20), Duration.ofMillis(2)), Duration.ZERO),
            timeout -> Duration.ofMillis(10),
            Duration.ofSeconds(20));

    private StoryCollectors() {}

    public static TaskRunner start(DnsClient client, Configuration configuration) {
        return new TaskRunner(client, configuration.vantages(), configuration, PACE);
    }
}
