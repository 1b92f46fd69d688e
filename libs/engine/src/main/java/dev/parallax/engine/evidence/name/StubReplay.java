package dev.parallax.engine.evidence.name;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.ResolvConf;
import dev.parallax.core.fact.SearchReplay;
import dev.parallax.core.watch.StubLookup;
import dev.parallax.core.watch.Vantage;
import dev.parallax.engine.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What each of a vantage's stubs gets for a name that works when it is asked for in full.
 *
 * @param meant the replies for the absolute name
 * @param astray the lookups that do not end with its addresses
 */
public record StubReplay(NameAtVantage at, SearchReplay fact, SearchReplay.Candidate meant, List<StubLookup> astray) {

    static Optional<StubReplay> of(NameAtVantage at, SearchReplay fact) {
        Vantage vantage = at.vantage().vantage();
        return fact.candidate(fact.meant())
                .filter(meant -> !meant.addresses().isEmpty())
                .map(meant -> new StubReplay(
                        at,
                        fact,
                        meant,
                        vantage.stubs().stream()
                                .map(stub -> StubLookup.of(
                                        stub, at.name().name(), at.target().resolvConfAt(vantage), fact::candidate))
                                .filter(lookup -> lookup.ending() != StubLookup.Ending.UNFINISHED
                                        && !(lookup.ending() == StubLookup.Ending.FOUND
                                                && leadsTo(lookup.last(), meant.name())))
                                .toList()));
    }

    /** CoreDNS's autopath answers the first candidate with a CNAME to the real name. */
    private static boolean leadsTo(SearchReplay.Candidate candidate, Name meant) {
        return candidate.name().equals(meant)
                || Stream.of(candidate.a(), candidate.aaaa())
                        .flatMap(outcome -> outcome.chain().stream())
                        .anyMatch(alias -> alias.target().equals(meant));
    }

    /** The search domain that made this candidate. */
    public Optional<Name> domainOf(SearchReplay.Candidate candidate) {
        return at.vantage().vantage().resolvConf().search().stream()
                .filter(domain -> !candidate.name().equals(meant.name())
                        && !domain.isRoot()
                        && at.name().name().under(domain).equals(candidate.name()))
                .findFirst();
    }

    /** A timeout at a resolver that loses queries says nothing about the name that was asked. */
    public boolean mayBeLoss(SearchReplay.Candidate candidate) {
        return (candidate.a() instanceof Outcome.Silence || candidate.aaaa() instanceof Outcome.Silence)
                && !at.vantage().lossy().isEmpty();
    }

    /** The search list, each candidate with its replies, and what the absolute name gets. */
    public List<String> describe(StubLookup lookup) {
        ResolvConf conf = at.target().resolvConfAt(at.vantage().vantage());
        List<String> lines = new ArrayList<>();
        if (!conf.search().isEmpty()) {
            lines.add("At %s, resolv.conf has ndots:%d and searches %s."
                    .formatted(at.vantage().name(), conf.ndots(), Words.all(conf.search())));
        }
        lookup.tried()
                .forEach(candidate ->
                        lines.add("%s tries %s".formatted(lookup.stub().word(), describe(candidate))));
        if (!lookup.tried().contains(meant)) {
            lines.add("It never gets to " + describe(meant));
        }
        return lines;
    }

    private static String describe(SearchReplay.Candidate candidate) {
        return "%s: A gets %s, AAAA gets %s."
                .formatted(candidate.name(), Words.answer(candidate.a()), Words.answer(candidate.aaaa()));
    }

    /** What gets applications past the search list. A lower ndots than the name needs would break more short names. */
    public String workaround() {
        Name name = at.name().name();
        String inFull = "In the application, write the name as %s with its final dot"
                .formatted(meant.name().absolute());
        return meant.name().equals(name) && !name.isSingleLabel()
                ? inFull
                        + ", or set ndots to %d (in a pod, under dnsConfig.options). musl then no longer completes short names that have so many dots."
                                .formatted(name.labels().size() - 1)
                : inFull + ".";
    }

    public static String stubs(List<StubLookup> lookups) {
        return Words.all(lookups.stream()
                .map(lookup -> lookup.stub() == Vantage.Stub.MUSL
                        ? "musl (Alpine)"
                        : lookup.stub() == Vantage.Stub.GO ? "Go" : "glibc")
                .toList());
    }
}
