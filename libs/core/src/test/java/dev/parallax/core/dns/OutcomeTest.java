package dev.parallax.core.dns;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class OutcomeTest {
    @Test
    void aFailureFromTheFirstReleaseGetsTheCodeOfItsExtendedError() {
        assertThat(new Outcome.Failure("SERVFAIL", "extended error 12, NSEC missing").extendedError())
                .isEqualTo(12);
        assertThat(new Outcome.Failure("SERVFAIL", "no address").extendedError())
                .isNull();
    }
}
