package dev.parallax.engine.rules.resolver;

import static java.util.stream.Collectors.toSet;

import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.ServerAddress;
import dev.parallax.engine.evidence.name.NameEvidence;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.evidence.name.VantageEvidence;
import dev.parallax.engine.rules.Explanation;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Commands;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** The lookups that fail with one fault of a vantage's resolvers. */
record AffectedLookups(VantageEvidence vantage, List<Symptom> own) {
    static AffectedLookups of(VantageEvidence vantage, Predicate<Symptom> test) {
        return new AffectedLookups(
                vantage, vantage.symptoms().stream().filter(test).toList());
    }

    boolean isEmpty() {
        return own.isEmpty();
    }

    List<ServerAddress> resolvers() {
        return own.stream().map(Symptom::resolver).distinct().toList();
    }

    /** Claims them, and the same names' failures in clusters that forward here: those are one fault with it. */
    Explanation found(String summary, String... digOptions) {
        Set<NameEvidence> failing = own.stream()
                .filter(Symptom::reachesApplications)
                .map(Symptom::name)
                .collect(toSet());
        Explanation found = Verdict.found(vantage.name(), summary).explains(own).onlyAsExplanationIf(true);
        List<ServerAddress> resolvers = resolvers();
        for (VantageEvidence cluster : vantage.clustersBehind()) {
            List<Symptom> behind = cluster.symptoms().stream()
                    .filter(symptom -> symptom.isBreakdown()
                            && (failing.contains(symptom.name()) || resolvers.contains(symptom.resolver())))
                    .toList();
            if (!behind.isEmpty()) {
                found.explains(behind).evidence(sharedWith(cluster));
            }
        }
        return found.confirmWith(Commands.dig(
                        own.get(0).resolver(),
                        own.get(0).name().question().about(own.get(0).reply().askedAs()),
                        digOptions)
                + " from " + vantage.name());
    }

    static String sharedWith(VantageEvidence cluster) {
        return "Cluster %s is on the same network, %s, and is affected with it."
                .formatted(cluster.name(), cluster.vantage().place());
    }

    /** Whether those resolvers answer other public names than these. */
    boolean areExceptions() {
        List<ServerAddress> resolvers = resolvers();
        return vantage.lookups().stream()
                .filter(at -> at.name().isExpectedOutside()
                        && !vantage.isClusterName(at.seen().askedAs()))
                .flatMap(at -> at.seen().lookups().stream())
                .anyMatch(
                        lookup -> resolvers.contains(lookup.resolver()) && lookup.outcome() instanceof Outcome.Answer);
    }
}
