package dev.parallax.engine.rules.resolver;

import dev.parallax.core.dns.Question;
import dev.parallax.core.fact.Samples;
import dev.parallax.engine.evidence.cloud.DeadChoice;
import dev.parallax.engine.evidence.name.NameAtVantage;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.evidence.name.VantageEvidence;
import dev.parallax.engine.evidence.zone.ZoneEvidence;
import dev.parallax.engine.evidence.zone.Zones;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Commands;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** One resolver address with two views behind it. */
public final class ResolverInconsistent implements Rule.OfLookup {
    @Override
    public String meaning() {
        return "Repeated queries flip between an answer and a denial, and no name servers are seen to disagree.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.RESOLVER, "Its answers flip");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.SAMPLES);
    }

    @Override
    public Verdict judge(NameAtVantage at) {
        List<Samples.Series> flipping = at.series(Samples.Series::isFlipping);
        Optional<NameAtVantage> upstream =
                at.upstream(other -> !other.series(Samples.Series::isFlipping).isEmpty());
        if ((flipping.isEmpty() && (upstream.isEmpty() || at.symptoms().isEmpty()))
                || doServersDisagree(at)
                || DeadChoice.isAnyServed(at)) {
            return Verdict.notThis();
        }
        VantageEvidence origin = upstream.orElse(at).vantage();
        Question question = at.name().question();
        return Verdict.found(
                        origin.name(),
                        "At %s, the same query gets an answer one time and a denial the next.".formatted(origin.name()))
                .evidence(flipping.stream()
                        .map(series -> "At %s, of %d queries for %s, resolver %s answered %d, and denied %d with %s."
                                .formatted(
                                        at.vantage().name(),
                                        series.sent(),
                                        question.name(),
                                        series.resolver(),
                                        series.answers(),
                                        series.denials(),
                                        Objects.requireNonNullElse(series.denial(), "NXDOMAIN")))
                        .toList())
                .explains(at.symptoms().stream().filter(Symptom::isDenial).toList())
                .endangers(List.of(at.name()), at.vantage())
                .criticalIf(true)
                .fix(
                        "Make every server behind that resolver see the same zones. Most often it forwards at random to one upstream that knows the private zone and one that does not: remove the second, or forward that zone to the first alone.")
                .confirmWith(Commands.dig(
                                flipping.isEmpty()
                                        ? origin.resolvers().get(0)
                                        : flipping.get(0).resolver(),
                                question,
                                "+short")
                        + " a dozen times from " + origin.name());
    }

    private static boolean doServersDisagree(NameAtVantage at) {
        return at.name().publicView().steps().stream()
                .anyMatch(step ->
                        (!step.verdicts().isEmpty() && !step.has() && !step.denies())
                                || step.zones().stream()
                                        .flatMap(zone -> Zones.in(at.name().evidence())
                                                .named(zone)
                                                .flatMap(ZoneEvidence::delegation)
                                                .stream())
                                        .anyMatch(cut -> !cut.unknownTo().isEmpty()));
    }
}
