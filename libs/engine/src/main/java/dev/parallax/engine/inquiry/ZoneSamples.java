package dev.parallax.engine.inquiry;

import dev.parallax.core.dns.Name;
import dev.parallax.core.event.Task;
import dev.parallax.core.fact.Observation;
import dev.parallax.engine.evidence.name.Evidence;
import dev.parallax.engine.evidence.name.Symptom;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Names fail one by one as their turns come. Asking a sample of the zone at once lets the first alert show the true reach. */
final class ZoneSamples {
    private static final int NAMES = 200;

    /** Of zones that are sampled at one time. More are a vantage's fault, and not theirs. */
    private static final int MOST_ZONES = 5;

    private static final Duration LONGEST_WAIT = Duration.ofSeconds(5);

    /** A zone is sampled at most once in this time. */
    private static final Duration PAUSE = Duration.ofSeconds(6);

    private final Map<Name, Instant> begun = new HashMap<>();
    private final Map<Name, List<Lead>> missing = new HashMap<>();
    private final Map<Name, Boolean> unexamined = new HashMap<>();

    /** Begins a sample of the zone if one is due, and tells whether its answers, or the causes of its failures, are still awaited. */
    boolean areAwaited(Name zone, Evidence evidence, boolean mayBegin) {
        if (mayBegin && begun.size() < MOST_ZONES) {
            begun.putIfAbsent(zone, evidence.now());
        }
        Instant since = begun.get(zone);
        return since != null
                && since.plus(LONGEST_WAIT).isAfter(evidence.now())
                && (!missing.computeIfAbsent(zone, unused -> leads(zone, evidence, since))
                                .isEmpty()
                        || unexamined.computeIfAbsent(zone, unused -> hasUnexamined(zone, evidence)));
    }

    private static boolean hasUnexamined(Name zone, Evidence evidence) {
        return evidence.names().stream()
                .anyMatch(name -> !name.symptoms().isEmpty()
                        && name.name().isWithin(zone)
                        && name.symptoms().stream().noneMatch(Symptom::isExamined));
    }

    private static List<Lead> leads(Name zone, Evidence evidence, Instant since) {
        return Focus.spaced(evidence.watchedQuestions().under(zone), NAMES).stream()
                .flatMap(question -> evidence.name(question).stream())
                .filter(name -> name.symptoms().isEmpty())
                .flatMap(name -> name.liveVantages().stream()
                        .filter(vantage ->
                                !evidence.facts().isFresh(Observation.key(vantage.name(), name.question()), since))
                        .map(vantage ->
                                new Lead(new Task.LookUp(vantage.name(), name.targetAt(vantage)), since, false)))
                .toList();
    }

    /** Ends a round. */
    void plan(Instant now, RequestPlanner planner) {
        missing.values().forEach(leads -> planner.add(leads, false));
        missing.clear();
        unexamined.clear();
        begun.values().removeIf(since -> !since.plus(PAUSE).isAfter(now));
    }
}
