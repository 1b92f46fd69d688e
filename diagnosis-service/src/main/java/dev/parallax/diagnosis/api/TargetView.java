package dev.parallax.diagnosis.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.parallax.core.dns.Alias;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.ServerAddress;
import dev.parallax.core.fact.Fact;
import dev.parallax.core.fact.Observation;
import dev.parallax.core.watch.Target;
import dev.parallax.core.watch.Vantage;
import dev.parallax.engine.evidence.facts.DatedFact;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A target with its current answers at the vantages where it is expected.
 *
 * @param awaiting those of the vantages that have reported nothing about it yet
 */
public record TargetView(@JsonUnwrapped Target target, List<VantageResult> results, List<String> awaiting) {
    /**
     * What an application at one vantage gets.
     *
     * @param askedAs the name after the search list
     * @param receivedAt when this was last reported
     * @param since when the answers last changed, or were first seen
     */
    public record VantageResult(
            String vantage,
            String status,
            List<String> answers,
            List<Alias> chain,
            Name askedAs,
            List<ResolverResult> resolvers,
            Instant receivedAt,
            Instant since) {}

    public record ResolverResult(ServerAddress resolver, String status, List<String> answers, long millis) {}

    /** Takes the target's observations by {@link Fact#key}. */
    static TargetView of(Target target, List<Vantage> vantages, Map<String, DatedFact<Fact>> observations) {
        List<VantageResult> results = new ArrayList<>();
        List<String> awaiting = new ArrayList<>();
        for (Vantage vantage : vantages.stream().filter(target::isExpectedAt).toList()) {
            DatedFact<Fact> dated = observations.get(Observation.key(vantage.name(), target.question()));
            if (dated != null && dated.fact() instanceof Observation seen) {
                results.add(result(seen, dated));
            } else {
                awaiting.add(vantage.name());
            }
        }
        return new TargetView(target, results, awaiting);
    }

    private static VantageResult result(Observation seen, DatedFact<Fact> dated) {
        Outcome outcome = seen.outcome();
        List<ResolverResult> resolvers = seen.lookups().stream()
                .map(lookup -> new ResolverResult(
                        lookup.resolver(),
                        lookup.outcome().status(),
                        lookup.outcome().values(),
                        lookup.millis()))
                .toList();
        return new VantageResult(
                seen.vantage(),
                outcome.status(),
                outcome.values(),
                outcome.chain(),
                seen.askedAs(),
                resolvers,
                dated.receivedAt(),
                dated.since());
    }
}
