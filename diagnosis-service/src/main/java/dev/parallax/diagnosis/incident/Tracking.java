package dev.parallax.diagnosis.incident;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What diagnosis remembers of an open incident beyond its public form, to tell when it is over.
 *
 * @param failing the lookups that it last explained, as vantages by question
 * @param atRisk questions that it endangers while they work
 * @param everNames every name that it has affected
 * @param sources what it was seen through; while one is blind, its absence proves nothing
 * @param lingers how long caches may keep failing its names after a repair
 * @param flap null unless it has come back after a recovery
 */
public record Tracking(
        List<Failing> failing,
        List<Question> atRisk,
        List<Name> everNames,
        List<String> sources,
        Duration lingers,
        @Nullable Told told,
        @Nullable Flap flap) {
    public Tracking(
            List<Failing> failing,
            List<Question> atRisk,
            List<Name> everNames,
            List<String> sources,
            Duration lingers) {
        this(failing, atRisk, everNames, sources, lingers, null, null);
    }

    Tracking with(@Nullable Told nextTold, @Nullable Flap nextFlap) {
        return new Tracking(failing, atRisk, everNames, sources, lingers, nextTold, nextFlap);
    }

    public record Failing(Question question, List<String> vantages) {}

    public List<Question> questions() {
        return Stream.concat(failing.stream().map(Failing::question), atRisk.stream())
                .toList();
    }

    /** The questions that must be judged in each round to tell when it is over: all that failed, and a few at risk. */
    Stream<Question> witnesses() {
        return Stream.concat(
                failing.stream().map(Failing::question), atRisk.stream().limit(Review.SAMPLE));
    }
}
