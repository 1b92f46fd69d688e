package dev.parallax.engine.incident;

import com.google.common.collect.Comparators;
import dev.parallax.core.fact.Heartbeat;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.rules.Rule;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;

/** Which faults caches go on repeating after a repair, and for how long. */
final class CacheAftereffects {
    /** Resolvers remember a failing server for up to this long, whatever the TTLs (RFC 9520, section 3.2). */
    private static final Duration FAILURES_CACHED = Duration.ofMinutes(5);

    private CacheAftereffects() {}

    /** Whether caches can repeat the fault after its repair, as they do with faults in zones and records. */
    static boolean outlivesItsRepair(Rule rule) {
        return !rule.isAftereffect() && !(rule instanceof Rule.OfVantage);
    }

    /** A resolver answers again, while a cluster behind it still repeats its failures for a moment. */
    static boolean isRecoveringResolver(Rule rule, NameHealth health) {
        return rule instanceof Rule.OfVantage
                && health.isAnyHealthy()
                && health.symptoms().stream().allMatch(Symptom::isBreakdown);
    }

    static boolean mayStillBeCached(OpenIncident open, List<Symptom> symptoms, Instant now) {
        Instant clearBy = open.incident().cachesClearBy();
        // The next lookup after that time is the first that can show a recovery.
        Duration nextLookup = symptoms.get(0).name().targets().get(0).interval().plus(Heartbeat.PATIENCE);
        return clearBy == null || now.isBefore(clearBy.plus(nextLookup));
    }

    /** When the last cache will have dropped these symptoms, of a fault that is repaired now. */
    static Instant clearBy(OpenIncident open, List<Symptom> symptoms, Instant now) {
        Duration lingers = open.tracking().lingers();
        return symptoms.stream()
                .map(symptom -> Comparators.max(
                        symptom.cachedUntil(),
                        now.plus(symptom.isBreakdown() ? Comparators.max(FAILURES_CACHED, lingers) : lingers)))
                .max(Comparator.naturalOrder())
                .orElseThrow()
                .truncatedTo(ChronoUnit.SECONDS);
    }
}
