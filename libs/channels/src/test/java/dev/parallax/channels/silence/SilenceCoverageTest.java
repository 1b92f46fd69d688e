package dev.parallax.channels.silence;

import static dev.parallax.testing.alerts.IncidentStory.START;
import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.config.Route;
import dev.parallax.core.event.Silence;
import dev.parallax.core.incident.Incident;
import dev.parallax.core.json.Json;
import dev.parallax.testing.alerts.IncidentStory;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class SilenceCoverageTest {
    private static boolean mutes(String match, IncidentStory story) {
        Silence silence = new Silence(
                UUID.randomUUID(),
                Json.read(match.replace('\'', '"'), Route.Match.class),
                START,
                START.plusSeconds(60),
                null);
        return new Silences(List.of(silence)).over(story.opens(), START, START).isPresent();
    }

    @Test
    void aSilenceOnOneNameLetsAnOutageThrough() {
        assertThat(mutes("{'name': ['n0.example.com']}", new IncidentStory().ofNames(1)))
                .isTrue();
        assertThat(mutes("{'name': ['n0.example.com']}", new IncidentStory().ofNames(14)))
                .isFalse();
    }

    @Test
    void namesThatAreNotKnownAreNotCovered() {
        assertThat(mutes("{'name': ['*']}", new IncidentStory().ofNames(0))).isFalse();
        assertThat(mutes("{'name': ['*']}", new IncidentStory().ofNames(Incident.NAMES_SHOWN + 1)))
                .isFalse();
    }

    @Test
    void aLabelMustBeOnEveryTarget() {
        assertThat(mutes("{'labels': {'team': 'search'}}", new IncidentStory())).isFalse();
        assertThat(mutes("{'labels': {'team': 'search'}}", new IncidentStory().labelled("team", "search")))
                .isTrue();
    }

    @Test
    void everyVantageMustBeCovered() {
        IncidentStory story = new IncidentStory().seenFrom(Map.of("a", Map.of("env", "test"), "b", Map.of()));

        assertThat(mutes("{'vantage': ['a']}", story)).isFalse();
        assertThat(mutes("{'vantageLabels': {'env': 'test'}}", story)).isFalse();
        assertThat(mutes("{'vantage': ['a', 'b']}", story)).isTrue();
    }
}
