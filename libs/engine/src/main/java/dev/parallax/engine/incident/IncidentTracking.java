package dev.parallax.engine.incident;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.collect.SortedSetMultimap;
import com.google.common.collect.TreeMultimap;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import dev.parallax.engine.rules.DiagnosedFault;
import java.time.Duration;
import java.time.Instant;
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
 * @param summaryBeforeRepair its summary as it was before the note of a repair was put in front
 * @param settling set while it has not alerted since it last opened
 * @param risingSince since when a higher severity has been seen, which may pass
 * @param foldGrewAt when it last gained a name; null unless it stands for the faults of many single names
 * @param height null in what release 0.1.0 stored
 */
public record IncidentTracking(
        List<Failing> failing,
        List<Question> atRisk,
        List<Name> everNames,
        List<String> sources,
        Duration lingers,
        @JsonProperty("told") @Nullable LastNotified lastNotified,
        @Nullable FlapDamping flap,
        @Nullable String summaryBeforeRepair,
        @Nullable Settling settling,
        @Nullable Instant risingSince,
        @Nullable Instant foldGrewAt,
        @Nullable Height height) {

    /** Of an incident with no past. */
    public static IncidentTracking of(
            List<Failing> failing, List<Question> atRisk, List<Name> names, List<String> sources, Duration lingers) {
        return new IncidentTracking(failing, atRisk, names, sources, lingers, null, null, null, null, null, null, null);
    }

    /** The lookups that the fault explains, and those that it may still fail unseen. */
    static List<Failing> failing(DiagnosedFault found, List<Failing> hidden) {
        SortedSetMultimap<Question, String> lookups = TreeMultimap.create();
        found.symptoms()
                .forEach(symptom ->
                        lookups.put(symptom.name().question(), symptom.vantage().name()));
        hidden.forEach(unseen -> lookups.putAll(unseen.question, unseen.vantages));
        return lookups.asMap().entrySet().stream()
                .map(entry -> new Failing(entry.getKey(), List.copyOf(entry.getValue())))
                .toList();
    }

    /** Once the fault is found, which ends a repair and a rise. Blind sources stay on its list. */
    IncidentTracking finding(DiagnosedFault found, boolean sourceBlind, List<Failing> hidden, Instant now) {
        List<Failing> lookups = failing(found, hidden);
        List<Name> names = Stream.concat(everNames.stream(), found.finding().names().stream())
                .distinct()
                .sorted()
                .toList();
        boolean grows = found.extent() == DiagnosedFault.Extent.FOLDED
                && (foldGrewAt == null || names.size() > everNames.size());
        return new IncidentTracking(
                lookups,
                lookups.isEmpty() ? found.questions() : List.of(),
                names,
                Stream.concat(sourceBlind ? sources.stream() : Stream.empty(), found.sources().stream())
                        .distinct()
                        .sorted()
                        .toList(),
                found.lingers(),
                lastNotified,
                flap,
                null,
                settling,
                null,
                grows ? now : foldGrewAt,
                height);
    }

    IncidentTracking with(@Nullable LastNotified nextNotified, @Nullable FlapDamping nextFlap) {
        return new IncidentTracking(
                failing,
                atRisk,
                everNames,
                sources,
                lingers,
                nextNotified,
                nextFlap,
                summaryBeforeRepair,
                settling,
                risingSince,
                foldGrewAt,
                height);
    }

    IncidentTracking withSummaryBeforeRepair(String summary) {
        return new IncidentTracking(
                failing,
                atRisk,
                everNames,
                sources,
                lingers,
                lastNotified,
                flap,
                summary,
                settling,
                risingSince,
                foldGrewAt,
                height);
    }

    IncidentTracking waiting(@Nullable Settling nextSettling, @Nullable Instant rising) {
        return new IncidentTracking(
                failing,
                atRisk,
                everNames,
                sources,
                lingers,
                lastNotified,
                flap,
                summaryBeforeRepair,
                nextSettling,
                rising,
                foldGrewAt,
                height);
    }

    IncidentTracking withHeight(Height next) {
        return new IncidentTracking(
                failing,
                atRisk,
                everNames,
                sources,
                lingers,
                lastNotified,
                flap,
                summaryBeforeRepair,
                settling,
                risingSince,
                foldGrewAt,
                next);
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
