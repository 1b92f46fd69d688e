package dev.parallax.engine.inquiry;

import dev.parallax.core.fact.Samples;
import dev.parallax.engine.evidence.name.NameAtVantage;
import dev.parallax.engine.evidence.name.NameEvidence;

/** What one lookup cannot settle about a name at a vantage, and the further queries that would. */
final class FollowUpQueries {
    private FollowUpQueries() {}

    /** Whether many samples are needed, for flips, slowness or loss. */
    static boolean needsSamples(NameAtVantage at) {
        boolean oneShot = at.name().evidence().watch().oneShot();
        // Without a history, one good answer would hide a resolver that flips.
        boolean mayFlip = (oneShot && !at.name().isExpectedOutside() && at.resolves())
                || at.symptoms().stream()
                        .anyMatch(symptom -> symptom.isDenial()
                                && (at.vantage().isInside()
                                        || symptom.authority()
                                                .filter(step -> !step.denies())
                                                .isPresent()))
                || !at.series(Samples.Series::isFlipping).isEmpty();
        return mayFlip
                || (oneShot
                        && at.resolves()
                        && (at.maxLatency().isPresent() || at.vantage().isCanary(at)))
                || isSuspect(at);
    }

    static boolean isSuspect(NameEvidence name) {
        return name.lookups().anyMatch(FollowUpQueries::isSuspect);
    }

    /** Whether a name that works has shown signs of slowness or loss, and so deserves a look before its turn. */
    static boolean isSuspect(NameAtVantage at) {
        boolean slow = at.resolves()
                && at.maxLatency().isPresent()
                && (at.seen().lookups().stream().anyMatch(lookup -> at.isTooSlow(lookup.millis()))
                        || !at.series(series -> at.isTooSlow(series.medianMillis()))
                                .isEmpty());
        return slow
                || (at.vantage().isCanary(at)
                        && (at.vantage().hasLostQueries()
                                || !at.vantage().lossy().isEmpty()));
    }

    /** The replay multiplies queries, so a check of many names makes it for all only if the first show trouble. */
    static boolean needsReplay(NameAtVantage at) {
        return at.resolves()
                && at.dependsOnStubs()
                && (!at.name().evidence().watch().oneShot()
                        || !at.seen().askedAs().equals(at.name().name())
                        || at.vantage().deservesReplay(at));
    }
}
