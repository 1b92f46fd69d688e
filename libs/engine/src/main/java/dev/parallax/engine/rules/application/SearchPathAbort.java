package dev.parallax.engine.rules.application;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.fact.SearchReplay;
import dev.parallax.core.watch.StubLookup;
import dev.parallax.engine.evidence.name.NameAtVantage;
import dev.parallax.engine.evidence.name.StubReplay;
import dev.parallax.engine.rules.Explanation;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Commands;
import java.util.List;
import java.util.Set;

/** A search domain's reply that makes a stub stop before it has tried the right name. */
public final class SearchPathAbort implements Rule.OfLookup {

    @Override
    public String meaning() {
        return "A listed stub gives up at a search domain's reply, and the absolute name works.";
    }

    @Override
    public boolean mayPass() {
        return true;
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.VANTAGE, "Lookups stop at a search domain");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.WORKING_LOOKUP);
    }

    @Override
    public Verdict judge(NameAtVantage at) {
        return at.replay().map(SearchPathAbort::judge).orElse(Verdict.notThis());
    }

    private static Verdict judge(StubReplay replay) {
        NameAtVantage at = replay.at();
        List<StubLookup> stopped = replay.astray().stream()
                .filter(lookup -> lookup.ending() != StubLookup.Ending.FOUND
                        && !lookup.tried().contains(replay.meant()))
                .filter(lookup -> lookup.stumbledOn()
                        .filter(reply -> replay.domainOf(reply).isPresent() && !replay.mayBeLoss(reply))
                        .isPresent())
                .toList();
        if (stopped.isEmpty()) {
            return Verdict.notThis();
        }
        SearchReplay.Candidate reply = stopped.get(0).stumbledOn().orElseThrow();
        Name domain = replay.domainOf(reply).orElseThrow();
        boolean aFails = reply.a() instanceof Outcome.Failure || reply.a() instanceof Outcome.Silence;
        String status = aFails ? reply.a().status() : reply.aaaa().status();
        Explanation found = Verdict.found(
                        domain,
                        "At %s, %s applications give up when search domain %s gives %s, and never try the real name."
                                .formatted(at.vantage().name(), StubReplay.stubs(stopped), domain, status))
                .in(at.vantage().name())
                .evidence(replay.describe(stopped.get(0)))
                .endangers(List.of(at.name()), at.vantage())
                .criticalIf(true)
                .fix(replay.workaround());
        // Services are found through the cluster's own search domains.
        found.fix("For all applications, make %s answer NXDOMAIN for names that it does not have%s%s."
                .formatted(
                        domain,
                        status.equals("NODATA")
                                ? " (a wildcard of any type, or compact DNSSEC denial, gives NODATA)"
                                : "",
                        at.vantage().isClusterName(reply.name())
                                ? ""
                                : ", or take it out of the search list if no short name needs it"));
        return found.confirmWith(Commands.dig(
                        at.vantage().resolvers().get(0),
                        new Question(
                                reply.name(),
                                aFails || status.equals(reply.a().status()) ? RecordType.A : RecordType.AAAA))
                + " from " + at.vantage().name());
    }
}
