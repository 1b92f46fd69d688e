package dev.parallax.diagnosis.store;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.fact.Observation;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A vantage's resolvers began to answer differently.
 *
 * @param status and {@code answers} are what an application gets
 * @param before each resolver's answer in words; null for the first answer that was seen
 */
public record AnswerChange(
        Instant at,
        Name name,
        RecordType type,
        String vantage,
        String status,
        List<String> answers,
        @Nullable String before,
        String after) {
    static AnswerChange to(Observation seen, @Nullable String before, Instant at) {
        Outcome outcome = seen.outcome();
        return new AnswerChange(
                at,
                seen.question().name(),
                seen.question().type(),
                seen.vantage(),
                outcome.status(),
                outcome.values(),
                before,
                seen.gist());
    }
}
