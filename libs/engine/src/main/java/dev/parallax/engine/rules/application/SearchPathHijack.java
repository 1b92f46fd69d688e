package dev.parallax.engine.rules.application;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.fact.SearchReplay;
import dev.parallax.core.watch.Expectation;
import dev.parallax.core.watch.StubLookup;
import dev.parallax.engine.evidence.name.NameAtVantage;
import dev.parallax.engine.evidence.name.StubReplay;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Commands;
import dev.parallax.engine.text.Words;
import java.util.List;
import java.util.Set;

/** dig gets the right answer, and applications get a search domain's. */
public final class SearchPathHijack implements Rule.OfLookup {
    @Override
    public String meaning() {
        return "A wildcard under a search domain answers before the real name is tried.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.VANTAGE, "A search domain answers first");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.WORKING_LOOKUP);
    }

    @Override
    public Verdict judge(NameAtVantage at) {
        return at.replay().map(SearchPathHijack::judge).orElse(Verdict.notThis());
    }

    private static Verdict judge(StubReplay replay) {
        NameAtVantage at = replay.at();
        List<StubLookup> caught = replay.astray().stream()
                .filter(lookup -> lookup.ending() == StubLookup.Ending.FOUND
                        && replay.domainOf(lookup.last()).isPresent())
                .toList();
        if (caught.isEmpty()) {
            return Verdict.notThis();
        }
        SearchReplay.Candidate wrong = caught.get(0).last();
        Name domain = replay.domainOf(wrong).orElseThrow();
        boolean wildcard = replay.fact().wildcards().contains(domain);
        // A Service that has this name is what the search list is for.
        if (!wildcard && at.vantage().isClusterName(wrong.name())) {
            return Verdict.notThis();
        }
        Expectation expect = at.target().expect();
        Outcome got = at.name().type() == RecordType.AAAA ? wrong.aaaa() : wrong.a();
        // A load balancer's addresses rotate, so two names that lead to it need not get the same ones.
        boolean sameService = replay.meant().addresses().containsAll(wrong.addresses())
                || wrong.a()
                        .lastName(wrong.name())
                        .equals(replay.meant().a().lastName(replay.meant().name()))
                || (!expect.entries().isEmpty() && expect.accepts(at.name().type(), got));
        // Someone made a record of this very name, perhaps to lead applications there.
        boolean mayBeMeant = !wildcard && expect.entries().isEmpty();
        return Verdict.found(
                        domain,
                        "At %s, %s under search domain %s answers before the real name is tried, so %s applications get %s."
                                .formatted(
                                        at.vantage().name(),
                                        wildcard ? "a wildcard" : "a record",
                                        domain,
                                        StubReplay.stubs(caught),
                                        Words.some(wrong.addresses())))
                .in(at.vantage().name())
                .evidence(replay.describe(caught.get(0)))
                .endangers(List.of(at.name()), at.vantage())
                .criticalIf(!sameService && !mayBeMeant)
                .harmlessIf(sameService)
                .likelyIf(mayBeMeant)
                .fix(replay.workaround())
                .fix(
                        wildcard
                                ? "For all applications, replace the wildcard under %s with the records that are in use%s."
                                        .formatted(
                                                domain,
                                                at.vantage().isClusterName(wrong.name())
                                                        ? ""
                                                        : ", or take the domain out of the search list if no short name needs it")
                                : "If %s is a mistake, such as a name without its final dot in a zone file, remove it. If applications are meant to get it, add its addresses to the target's `expect`."
                                        .formatted(wrong.name()))
                .confirmWith(Commands.of("getent", "ahosts", at.name().name()) + " in "
                        + at.vantage().name());
    }
}
