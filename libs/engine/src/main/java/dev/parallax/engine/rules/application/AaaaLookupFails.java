package dev.parallax.engine.rules.application;

import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.dns.Soa;
import dev.parallax.core.fact.Samples;
import dev.parallax.core.watch.StubLookup;
import dev.parallax.engine.evidence.name.NameAtVantage;
import dev.parallax.engine.evidence.name.StubReplay;
import dev.parallax.engine.evidence.name.VantageEvidence;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Commands;
import dev.parallax.engine.text.Words;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Stubs ask for both families, and musl discards a good A answer when the AAAA one is bad. */
public final class AaaaLookupFails implements Rule.OfLookup {
    @Override
    public String meaning() {
        return "A works, AAAA gets an error or NXDOMAIN, and a listed stub therefore fails.";
    }

    @Override
    public boolean mayPass() {
        return true;
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.LAST_HOP, "AAAA queries come back as errors");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.WORKING_LOOKUP);
    }

    @Override
    public Verdict judge(NameAtVantage at) {
        List<StubLookup> failing = failing(at);
        if (failing.isEmpty()) {
            return Verdict.notThis();
        }
        StubReplay replay = at.replay().orElseThrow();
        VantageEvidence origin =
                at.upstream(other -> !failing(other).isEmpty()).orElse(at).vantage();
        // A resolver that makes up a denial has no SOA of the zone to give with it.
        Optional<Soa> zone = replay.meant().aaaa() instanceof Outcome.Denial denial
                ? Optional.ofNullable(denial.soa())
                        .filter(soa -> denial.lastName(replay.meant().name()).isBelow(soa.zone()))
                : Optional.empty();
        return Verdict.found(
                        origin.name(),
                        "At %s, AAAA queries get %s for names that have an A record, so %s applications cannot resolve them."
                                .formatted(origin.name(), replay.meant().aaaa().status(), StubReplay.stubs(failing)))
                .evidence(replay.describe(failing.get(0)))
                .endangers(List.of(at.name()), at.vantage())
                .criticalIf(true)
                .likelyIf(zone.isPresent())
                .fix(
                        zone.map(soa ->
                                        "The denial carries the SOA of %s. If the name is new, it is a cached one and ends within %s. Otherwise make that zone's servers, often a load balancer, answer AAAA queries with an empty NOERROR."
                                                .formatted(
                                                        soa.zone(),
                                                        Words.duration(Duration.ofSeconds(soa.negativeTtl()))))
                                .orElse(
                                        "Make the resolver, or the name's own server, answer AAAA queries with an empty NOERROR. If a CoreDNS template switches IPv6 off, give it `rcode NOERROR`."))
                .confirmWith(Commands.dig(
                                at.vantage().resolvers().get(0),
                                new Question(replay.meant().name(), RecordType.AAAA))
                        + " from " + at.vantage().name());
    }

    private static List<StubLookup> failing(NameAtVantage at) {
        return at
                .replay()
                .filter(replay -> replay.meant().a() instanceof Outcome.Answer
                        && !replay.mayBeLoss(replay.meant())
                        && at.series(Samples.Series::isFlipping).isEmpty())
                .stream()
                .flatMap(replay ->
                        replay.astray().stream().filter(lookup -> lookup.tried().contains(replay.meant())))
                .toList();
    }
}
