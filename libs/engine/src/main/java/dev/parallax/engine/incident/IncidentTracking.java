package dev.parallax.engine.incident;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import dev.parallax.engine.rules.DiagnosedFault;
import java.time.Duration;
import java.util.List;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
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
 * @param summaryBeforeRepair its summary as it was before the note of a repair was put in front
 */
public record IncidentTracking(
        List<Failing> failing,
        List<Question> atRisk,
        List<Name> everNames,
        List<String> sources,
        Duration lingers,
        @JsonProperty("told") @Nullable LastNotified lastNotified,
        @Nullable FlapDamping flap,
        @Nullable String summaryBeforeRepair) {
    static IncidentTracking of(DiagnosedFault found, List<Name> earlierNames, List<String> earlierSources) {
        List<Failing> failing = found.symptoms().stream()
                .collect(Collectors.groupingBy(
                        symptom -> symptom.name().question(),
                        TreeMap::new,
                        Collectors.mapping(symptom -> symptom.vantage().name(), Collectors.toCollection(TreeSet::new))))
                .entrySet()
                .stream()
                .map(entry -> new Failing(entry.getKey(), List.copyOf(entry.getValue())))
                .toList();
        return new IncidentTracking(
                failing,
                failing.isEmpty() ? found.questions() : List.of(),
                Stream.concat(earlierNames.stream(), found.finding().names().stream())
                        .distinct()
                        .sorted()
                        .toList(),
                Stream.concat(earlierSources.stream(), found.sources().stream())
                        .distinct()
                        .sorted()
                        .toList(),
                found.lingers(),
                null,
                null,
                null);
    }

    IncidentTracking with(@Nullable LastNotified nextNotified, @Nullable FlapDamping nextFlap) {
        return new IncidentTracking(
                failing, atRisk, everNames, sources, lingers, nextNotified, nextFlap, summaryBeforeRepair);
    }

    IncidentTracking withSummaryBeforeRepair(String summary) {
        return new IncidentTracking(failing, atRisk, everNames, sources, lingers, lastNotified, flap, summary);
    }

    public record Failing(Question question, List<String> vantages) {}

    public List<Question> questions() {
        return Stream.concat(failing.stream().map(Failing::question), atRisk.stream())
                .toList();
    }

    /** The questions that must be judged in each round to tell when it is over: all that failed, and a few at risk. */
    Stream<Question> witnesses() {
        return Stream.concat(
                failing.stream().map(Failing::question), atRisk.stream().limit(Confirmations.SAMPLE));
    }
}
