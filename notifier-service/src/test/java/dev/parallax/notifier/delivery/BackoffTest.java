package dev.parallax.notifier.delivery;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BackoffTest {
    @ParameterizedTest
    @CsvSource({"1, 1000", "2, 2000", "6, 32000", "7, 60000", "100000, 60000"})
    void doublesUpToAMinuteWithJitter(int failures, long longest) {
        Set<Long> delays = Stream.generate(
                        () -> Backoff.delay(failures, Duration.ZERO).toMillis())
                .limit(100)
                .collect(toSet());

        assertThat(delays)
                .hasSizeGreaterThan(1)
                .allSatisfy(delay -> assertThat(delay).isBetween(longest / 2, longest));
    }

    @Test
    void waitsAsAskedForUpToAnHour() {
        assertThat(Backoff.delay(1, Duration.ofMinutes(5))).hasMinutes(5);
        assertThat(Backoff.delay(1, Duration.ofSeconds(Long.MAX_VALUE))).hasHours(1);
    }
}
