package dev.parallax.stories.incidents;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.parallax.core.incident.Incident;
import java.util.Map;
import org.junit.jupiter.api.Test;

class IncidentLabelsTest extends MonitoredStory {
    @Test
    void theNotifierLearnsWhichLabelsAllOfTheFailingNamesShare() {
        world.domain("example.com").a("www", "198.51.100.10").a("api", "198.51.100.11");
        vantage(
                "name: edge, kind: public, labels: {env: prod}",
                world.resolver().caching(false));
        watch(
                "{name: www.example.com, labels: {team: web, tier: one}}",
                "{name: api.example.com, labels: {tier: one}}");
        startHealthy();

        world.delegate("example.com", strangers());
        Incident both = monitor.nextAlert();

        assertThat(both.labels()).containsOnlyKeys("team", "tier");
        assertThat(both.sharedLabels()).isEqualTo(Map.of("tier", "one"));
        assertThat(both.vantageLabels()).isEqualTo(Map.of("edge", Map.of("env", "prod")));

        unwatch("{name: api.example.com, labels: {tier: one}}");
        monitor.reload(configuration());
        monitor.runFor(MINUTE);

        assertThat(Iterables.getLast(monitor.spreads()).sharedLabels()).isEqualTo(Map.of("team", "web", "tier", "one"));
    }
}
