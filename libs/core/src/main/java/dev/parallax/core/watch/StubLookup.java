package dev.parallax.core.watch;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.ResolvConf;
import dev.parallax.core.fact.SearchReplay;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one stub resolver makes of a name, by its own rules for the search list and for each kind of reply.
 *
 * @param tried the candidates that it asked for, in order
 * @param needs the next candidate, if its reply is not known yet
 */
public record StubLookup(
        Vantage.Stub stub,
        List<SearchReplay.Candidate> tried,
        Ending ending,
        @Nullable Name needs) {
    /** musl ignores a longer search line whole. */
    private static final int MUSL_LONGEST_LINE = 255;

    public enum Ending {
        /** The last candidate gave it addresses. */
        FOUND,
        /** It gave up at the last candidate, with others untried. */
        ABORTED,
        EXHAUSTED,
        UNFINISHED
    }

    private enum Move {
        TAKE,
        NEXT,
        SKIP_SEARCH,
        GIVE_UP
    }

    public static StubLookup of(
            Vantage.Stub stub, Name name, ResolvConf conf, Function<Name, Optional<SearchReplay.Candidate>> replies) {
        List<SearchReplay.Candidate> tried = new ArrayList<>();
        boolean skipping = false;
        for (Name candidate : order(stub, name, conf)) {
            if (skipping && !candidate.equals(name)) {
                continue;
            }
            Optional<SearchReplay.Candidate> reply = replies.apply(candidate);
            if (reply.isEmpty()) {
                return new StubLookup(stub, tried, Ending.UNFINISHED, candidate);
            }
            tried.add(reply.get());
            Move move = move(stub, reply.get());
            if (move == Move.TAKE || move == Move.GIVE_UP) {
                return new StubLookup(stub, tried, move == Move.TAKE ? Ending.FOUND : Ending.ABORTED, null);
            }
            // A bare name that fails never prevents the search.
            skipping |= move == Move.SKIP_SEARCH && !candidate.equals(name);
        }
        return new StubLookup(stub, tried, Ending.EXHAUSTED, null);
    }

    private static List<Name> order(Vantage.Stub stub, Name name, ResolvConf conf) {
        boolean bareFirst = name.labels().size() - 1 >= conf.ndots();
        int line = "search".length()
                + conf.search().stream()
                        .mapToInt(domain -> domain.text().length() + 1)
                        .sum();
        if (stub == Vantage.Stub.MUSL && (bareFirst || line >= MUSL_LONGEST_LINE)) {
            return List.of(name);
        }
        Stream<Name> suffixed = conf.search().stream()
                .map(name::under)
                .filter(candidate -> candidate.text().length() <= Name.LONGEST);
        return (bareFirst ? Stream.concat(Stream.of(name), suffixed) : Stream.concat(suffixed, Stream.of(name)))
                .distinct()
                .toList();
    }

    private static Move move(Vantage.Stub stub, SearchReplay.Candidate reply) {
        boolean found = !reply.addresses().isEmpty();
        return switch (stub) {
            case GO -> found ? Move.TAKE : Move.NEXT;
            case GLIBC ->
                found
                        ? Move.TAKE
                        : reply.a() instanceof Outcome.Denial
                                        || reply.a().status().equals("SERVFAIL")
                                ? Move.NEXT
                                : Move.SKIP_SEARCH;
            case MUSL ->
                Stream.of(reply.a(), reply.aaaa())
                        // The first reply that is not NOERROR decides, even against addresses in the other.
                        .filter(outcome -> !(outcome instanceof Outcome.Answer)
                                && !outcome.status().equals("NODATA"))
                        .findFirst()
                        .map(outcome -> outcome instanceof Outcome.Denial ? Move.NEXT : Move.GIVE_UP)
                        .orElse(found ? Move.TAKE : Move.GIVE_UP);
        };
    }

    public SearchReplay.Candidate last() {
        return tried.get(tried.size() - 1);
    }

    /** The candidate whose reply ended its search early, if one did. */
    public Optional<SearchReplay.Candidate> stumbledOn() {
        return tried.stream()
                .filter(reply -> move(stub, reply) == Move.GIVE_UP || move(stub, reply) == Move.SKIP_SEARCH)
                .findFirst();
    }
}
