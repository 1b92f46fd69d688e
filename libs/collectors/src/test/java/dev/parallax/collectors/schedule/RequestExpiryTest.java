package dev.parallax.collectors.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.event.Request;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RequestExpiryTest {
    private static final Instant START = Instant.parse("2030-01-31T03:00:00Z");

    private Instant now = START;
    private final RequestExpiry expiry = new RequestExpiry(() -> now);

    @ParameterizedTest
    @ValueSource(longs = {-86_400, 0, 86_400})
    void goesByTheRequestsHoweverWrongTheProbesClockIs(long secondsOff) {
        now = START.plusSeconds(secondsOff);
        Request recent = issuedAt(-29);
        Request newest = issuedAt(0);

        assertThat(expiry.unexpired(List.of(issuedAt(-31), recent, newest))).containsExactly(recent, newest);
    }

    @Test
    void whatWaitedOutAnOutageHasExpired() {
        expiry.unexpired(List.of(issuedAt(0)));
        now = START.plusSeconds(300);

        assertThat(expiry.unexpired(List.of(issuedAt(10)))).isEmpty();
        assertThat(expiry.unexpired(List.of(issuedAt(260)))).isEmpty();
        assertThat(expiry.unexpired(List.of(issuedAt(280)))).hasSize(1);
    }

    @Test
    void oneRequestFromTheFutureDeafensItOnlyBriefly() {
        expiry.unexpired(List.of(issuedAt(86_400)));
        assertThat(expiry.unexpired(List.of(issuedAt(0)))).isEmpty();

        now = START.plus(RequestExpiry.LONGEST_DEAFNESS);

        assertThat(expiry.unexpired(List.of(issuedAt(10)))).hasSize(1);
        assertThat(expiry.unexpired(List.of(issuedAt(-25)))).isEmpty();
    }

    private static Request issuedAt(long seconds) {
        return new Request(UUID.randomUUID(), START.plusSeconds(seconds), START.plusSeconds(seconds + 30), List.of());
    }
}
