package dev.parallax.channels.send;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.testing.alerts.IncidentStory;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PlainSummaryTest {
    private static String place(Map<String, Map<String, String>> vantages) {
        return new PlainSummary(new IncidentStory().seenFrom(vantages).opens().incident()).place();
    }

    @Test
    void aScopeThatIsAVantageIsNamedOnce() {
        assertThat(place(Map.of("Z0A1B2C3", Map.of()))).isEqualTo(" in Z0A1B2C3");
    }

    @Test
    void anyOtherScopeIsFollowedByItsFirstVantages() {
        assertThat(place(Map.of("a", Map.of(), "b", Map.of(), "c", Map.of())))
                .isEqualTo(" in Z0A1B2C3 at a, b and 1 more");
    }
}
