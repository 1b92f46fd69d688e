package dev.parallax.engine.inquiry;

import dev.parallax.core.fact.Samples;
import dev.parallax.engine.evidence.name.NameAtVantage;
import dev.parallax.engine.evidence.name.NameEvidence;
import dev.parallax.engine.evidence.name.Symptom;
import java.util.List;
import java.util.Optional;

/** What one lookup cannot settle about a name at a vantage, and the further queries that would. */
final class FollowUpQueries {
    private FollowUpQueries() {}

    /** The samples that are needed, if any, by what is to be asked besides. */
    static Optional<Samples.Extras> sampling(NameAtVantage at) {
        boolean flips = !at.series(Samples.Series::isFlipping).isEmpty();
        boolean forwarded = !at.vantage().isClusterName(at.seen().askedAs());
        boolean behind =
                at.symptoms().stream().anyMatch(symptom -> !symptom.isBreakdown() && symptom.isRightAtSource());
        boolean views = forwarded && (flips || at.views().differ() || mayHideAView(at));
        Samples.Extras extras = new Samples.Extras(
                views, forwarded && (flips || behind), views ? at.views().upstreamsToAsk() : List.of());
        return Optional.of(extras).filter(wanted -> !wanted.equals(Samples.Extras.NONE) || needsSamples(at));
    }

    /** A cache in front of upstreams that disagree repeats one of them for a while, so the samples do not flip. */
    private static boolean mayHideAView(NameAtVantage at) {
        NameEvidence name = at.name();
        if (at.symptoms().stream().anyMatch(Symptom::isDenial)) {
            return !name.isExpectedOutside()
                    || at.symptoms().stream()
                            .anyMatch(symptom -> symptom.isDenial()
                                    && (symptom.isRightAtSource() || symptom.isResolvedPrivatelyInside()));
        }
        if (!name.evidence().watch().oneShot() || name.isExpectedOutside() || !at.resolves()) {
            return false;
        }
        NameEvidence first = at.vantage().firstSiblingOf(name);
        return first.equals(name)
                || first.at(at.vantage())
                        .filter(sibling -> sibling.views().differ())
                        .isPresent();
    }

    /** Whether many samples are needed, for flips, slowness or loss. */
    private static boolean needsSamples(NameAtVantage at) {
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
