package dev.parallax.diagnosis.check;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class CheckLimiterTest {
    private final SteppedClock clock = new SteppedClock();
    private final CheckLimiter limiter = new CheckLimiter(clock);

    @Test
    void aNinthCheckWaitsForOneToEnd() {
        for (int i = 0; i < 8; i++) {
            limiter.enter();
        }
        assertThatThrownBy(limiter::enter).isInstanceOf(TooManyChecks.class).hasMessageContaining("running");

        limiter.leave();
        limiter.enter();
    }

    @Test
    void afterABurstOneCheckIsAllowedEachSecondHoweverLongItWasQuiet() {
        clock.advance(Duration.ofDays(1));
        run(30);
        assertThatThrownBy(limiter::enter).hasMessageContaining("one a second");

        clock.advance(Duration.ofMillis(2500));
        run(2);
        assertThatThrownBy(limiter::enter).isInstanceOf(TooManyChecks.class);
    }

    private void run(int checks) {
        for (int i = 0; i < checks; i++) {
            limiter.enter();
            limiter.leave();
        }
    }
}
