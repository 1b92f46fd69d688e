package dev.parallax.core.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DurationsTest {
    @ParameterizedTest
    @CsvSource({"0,PT0S", "500ms,PT0.5S", "1.5s,PT1.5S", "1h30m,PT90M", "1m 5ms,PT60.005S", "2d,PT48H"})
    void readsUnitsAndCombinations(String text, Duration expected) {
        assertThat(Durations.parse(text)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "5", "s", "1h30", "1w", "1M", "5min", "1,5s"})
    void refusesTheRest(String text) {
        assertThatThrownBy(() -> Durations.parse(text)).hasMessageContaining("is not a duration");
    }

    @Property(seed = "53")
    void readsWhatItWrites(@ForAll @LongRange(max = 3_000_000_000_000L) long millis) {
        assertThat(Durations.parse(Durations.format(Duration.ofMillis(millis)))).hasMillis(millis);
    }
}
