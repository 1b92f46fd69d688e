package dev.parallax.engine.evidence.name;

import dev.parallax.core.dns.Outcome;
import dev.parallax.core.fact.Observation;
import dev.parallax.core.fact.Samples;
import dev.parallax.engine.evidence.facts.DatedFact;
import java.time.Duration;
import java.util.stream.Stream;

/** Where a resolver both answers and denies a name, one lookup is a matter of luck. The denial is what needs a cause. */
final class SampledDenials {
    /** Samples of a failing name are renewed well within this time. */
    private static final Duration OLDEST = Duration.ofMinutes(2);

    private SampledDenials() {}

    /** The observation, with a sampled denial in place of each answer from a resolver that flips. */
    static DatedFact<Observation> into(DatedFact<Observation> dated, Evidence evidence) {
        Observation seen = dated.fact();
        return evidence.trusted(seen.question(), Samples.class, Samples.key(seen.vantage(), seen.question()))
                .filter(samples -> samples.fact().resolvers().stream().anyMatch(Samples.Series::isFlipping)
                        && samples.receivedAt().plus(OLDEST).isAfter(dated.receivedAt()))
                .map(samples -> new DatedFact<>(
                        new Observation(
                                seen.vantage(),
                                seen.question(),
                                seen.askedAs(),
                                seen.lookups().stream()
                                        .map(lookup -> worstOf(lookup, samples.fact()))
                                        .toList()),
                        dated.observedAt(),
                        dated.receivedAt(),
                        dated.requestedAt(),
                        dated.since(),
                        dated.changeSeen(),
                        dated.sender()))
                .orElse(dated);
    }

    private static Observation.Lookup worstOf(Observation.Lookup lookup, Samples samples) {
        return samples.resolvers().stream()
                .filter(series -> series.resolver().equals(lookup.resolver())
                        && series.isFlipping()
                        && lookup.outcome() instanceof Outcome.Answer)
                .flatMap(series -> Stream.ofNullable(series.denied()))
                .map(denial -> new Observation.Lookup(lookup.resolver(), denial, lookup.millis(), lookup.retried()))
                .findFirst()
                .orElse(lookup);
    }
}
