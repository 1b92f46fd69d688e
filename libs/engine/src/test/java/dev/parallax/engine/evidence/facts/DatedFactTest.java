package dev.parallax.engine.evidence.facts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.dns.ServerAddress;
import dev.parallax.core.fact.Fact;
import dev.parallax.core.fact.Observation;
import dev.parallax.core.fact.Report;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatedFactTest {
    private static final Instant NOW = Instant.parse("2026-03-01T12:00:00Z");
    private static final Observation WORKS = seen(new Outcome.Answer(List.of(), List.of("192.0.2.1"), 60));
    private static final Observation FAILS = seen(new Outcome.Failure("SERVFAIL", null));

    @ParameterizedTest
    @ValueSource(longs = {-86_400, 0, 86_400})
    void oneProcessesReportsKeepTheirOrderHoweverWrongItsClockIs(long skew) {
        ReceivedReport earlier = arrival(WORKS, 1, skew, 0);
        ReceivedReport later = arrival(FAILS, 1, skew + 1, 1);
        ReceivedReport earlierSentAgain = new ReceivedReport(earlier.report(), NOW.plusSeconds(2));

        assertThat(after(earlier, later, earlierSentAgain))
                .isEqualTo(after(earlier, later))
                .extracting(DatedFact::fact)
                .isEqualTo(FAILS);
    }

    @ParameterizedTest
    @ValueSource(longs = {-86_400, 86_400})
    void aRestartedProbeIsHeardWhateverItsClockSaidBeforeAndAReplayIsNot(long skew) {
        ReceivedReport before = arrival(WORKS, 1, skew, 0);
        ReceivedReport restarted = arrival(FAILS, 2, 0, 1);

        assertThat(after(before, restarted, before, restarted))
                .isEqualTo(after(before, restarted))
                .extracting(DatedFact::fact)
                .isEqualTo(FAILS);
    }

    @Test
    void aReportFromTheFutureThatNamesNoProcessFreezesNothing() {
        assertThat(after(arrival(WORKS, 0, 86_400, 0), arrival(FAILS, 0, 5, 5)).fact())
                .isEqualTo(FAILS);
    }

    @Test
    void anEarlierProcessesReportThatIsSentAgainConfirmsNothing() {
        ReceivedReport answer = new ReceivedReport(new Report(FAILS, NOW, NOW, 2), NOW);

        assertThat(after(answer).isFreshSince(NOW)).isTrue();
        assertThat(after(answer, arrival(WORKS, 1, -60, 1)).isFreshSince(NOW)).isFalse();
    }

    private static DatedFact<Fact> after(ReceivedReport... arrivals) {
        DatedFact<Fact> held = null;
        for (int i = 0; i < arrivals.length; i++) {
            held = DatedFact.after(held, arrivals[i], NOW.plusSeconds(i));
        }
        return held;
    }

    private static ReceivedReport arrival(Fact fact, long run, long observed, long logged) {
        return new ReceivedReport(new Report(fact, NOW.plusSeconds(observed), null, run), NOW.plusSeconds(logged));
    }

    private static Observation seen(Outcome outcome) {
        Name name = Name.of("www.example.com");
        return new Observation(
                "public",
                new Question(name, RecordType.A),
                name,
                List.of(new Observation.Lookup(ServerAddress.parse("192.0.2.53"), outcome, 1)));
    }
}
