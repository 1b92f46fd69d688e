package dev.parallax.engine.rules.resolver;

import dev.parallax.core.fact.Samples;
import dev.parallax.engine.evidence.name.NameAtVantage;
import dev.parallax.engine.evidence.name.VantageEvidence;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Commands;
import java.util.List;
import java.util.Set;

/** Judged on the median of many queries, since any single one may be a cache miss. */
public final class ResolverSlow implements Rule.OfLookup {
    @Override
    public String meaning() {
        return "A resolver's median time is above the target's max-latency.";
    }

    @Override
    public boolean mayPass() {
        return true;
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.RESOLVER, "It is slow");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.WORKING_LOOKUP);
    }

    @Override
    public Verdict judge(NameAtVantage at) {
        List<Samples.Series> slow = slow(at);
        if (slow.isEmpty()) {
            return Verdict.notThis();
        }
        boolean uncached = slow.stream().allMatch(CacheSigns::isNeverCached);
        VantageEvidence origin =
                at.upstream(other -> !slow(other).isEmpty()).orElse(at).vantage();
        long limit = at.maxLatency().orElseThrow().toMillis();
        return Verdict.found(
                        origin.name(),
                        "At %s, lookups take longer than the %d ms that is allowed.".formatted(origin.name(), limit))
                .evidence(slow.stream()
                        .map(series -> "At %s, resolver %s takes %d ms for %s, as the median of %d queries."
                                .formatted(
                                        at.vantage().name(),
                                        series.resolver(),
                                        series.medianMillis(),
                                        at.name().name(),
                                        series.sent()))
                        .toList())
                .likelyIf(uncached)
                .evidence(
                        uncached
                                ? List.of(
                                        "The answer's TTL is 0, so each query also waits for the name's own servers. A longer TTL would show which is slow.")
                                : List.of())
                .endangers(List.of(at.name()), at.vantage())
                .fix(
                        "Check the resolver's load, whether it caches, and how far away it and its upstreams are. If the time is acceptable, raise the target's `max-latency`.")
                .confirmWith(Commands.dig(slow.get(0).resolver(), at.asked()) + " shows the query time");
    }

    private static List<Samples.Series> slow(NameAtVantage at) {
        return at.maxLatency().isEmpty()
                ? List.of()
                : at.series(series -> series.answers() > 0 && at.isTooSlow(series.medianMillis()));
    }
}
