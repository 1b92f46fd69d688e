package dev.parallax.diagnosis.incident;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * What diagnosis remembers of an open incident beyond its public form, to tell when it is over.
 *
 * @param failing the lookups that it last explained, as vantages by question
 * @param atRisk questions that it endangers while they work
 * @param everNames every name that it has affected
 * @param sources what it was seen through; while one is blind, its absence proves nothing
 * @param lingers how long caches may keep failing its names after a repair
 */
public record Tracking(
        List<Failing> failing, List<Question> atRisk, List<Name> everNames, List<String> sources, Duration lingers) {
    public record Failing(Question question, List<String> vantages) {}

    public List<Question> questions() {
        return Stream.concat(failing.stream().map(Failing::question), atRisk.stream())
                .toList();
    }
}
