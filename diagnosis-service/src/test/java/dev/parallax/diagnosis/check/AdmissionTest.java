package dev.parallax.diagnosis.check;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class AdmissionTest {
    private final SteppedClock clock = new SteppedClock();
    private final Admission admission = new Admission(clock);

    @Test
    void aNinthCheckWaitsForOneToEnd() {
        for (int i = 0; i < 8; i++) {
            admission.enter();
        }
        assertThatThrownBy(admission::enter).isInstanceOf(TooManyChecks.class).hasMessageContaining("running");

        admission.leave();
        admission.enter();
    }

    @Test
    void afterABurstOneCheckIsAllowedEachSecondHoweverLongItWasQuiet() {
        clock.advance(Duration.ofDays(1));
        run(30);
        assertThatThrownBy(admission::enter).hasMessageContaining("one a second");

        clock.advance(Duration.ofMillis(2500));
        run(2);
        assertThatThrownBy(admission::enter).isInstanceOf(TooManyChecks.class);
    }

    private void run(int checks) {
        for (int i = 0; i < checks; i++) {
            admission.enter();
            admission.leave();
        }
    }
}
