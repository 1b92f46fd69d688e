package dev.parallax.collectors.lookup;

import dev.parallax.collectors.wire.Futures;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.dns.ResolvConf;
import dev.parallax.core.fact.SearchReplay;
import dev.parallax.core.watch.StubLookup;
import dev.parallax.core.watch.Target;
import dev.parallax.core.watch.Vantage;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;

/** Sends the queries that the vantage's stubs would send for a name, and no others but a test for wildcards. */
final class SearchPathQueries {
    private static final Name MADE_UP = Name.of("parallax-wildcard-test");

    private final Vantage vantage;
    private final Question question;
    private final ResolvConf conf;
    private final Name meant;
    private final Function<Question, CompletableFuture<Outcome>> lookUp;
    private final Map<Name, SearchReplay.Candidate> replies = new LinkedHashMap<>();

    SearchPathQueries(
            Vantage vantage, Target target, Name meant, Function<Question, CompletableFuture<Outcome>> lookUp) {
        this.vantage = vantage;
        this.question = target.question();
        this.conf = target.resolvConfAt(vantage);
        this.meant = meant;
        this.lookUp = lookUp;
    }

    CompletableFuture<SearchReplay> run() {
        Optional<Name> next = Stream.concat(
                        vantage.stubs().stream()
                                .flatMap(stub -> Stream.ofNullable(StubLookup.of(
                                                stub,
                                                question.name(),
                                                conf,
                                                name -> Optional.ofNullable(replies.get(name)))
                                        .needs())),
                        Stream.of(meant).filter(name -> !replies.containsKey(name)))
                .findFirst();
        if (next.isEmpty()) {
            return wildcards()
                    .thenApply(wildcards -> new SearchReplay(
                            vantage.name(), question, meant, List.copyOf(replies.values()), wildcards));
        }
        return both(next.get()).thenCompose(candidate -> {
            replies.put(candidate.name(), candidate);
            return run();
        });
    }

    private CompletableFuture<SearchReplay.Candidate> both(Name name) {
        return lookUp.apply(new Question(name, RecordType.A))
                .thenCombine(
                        lookUp.apply(new Question(name, RecordType.AAAA)),
                        (a, aaaa) -> new SearchReplay.Candidate(name, a, aaaa));
    }

    private CompletableFuture<List<Name>> wildcards() {
        List<Name> answering = conf.search().stream()
                .filter(domain -> Optional.ofNullable(
                                replies.get(question.name().under(domain)))
                        .filter(reply -> !reply.name().equals(meant)
                                && !reply.addresses().isEmpty())
                        .isPresent())
                .filter(domain -> sibling(domain).text().length() <= Name.LONGEST)
                .toList();
        return Futures.each(
                        answering,
                        domain -> both(sibling(domain))
                                .thenApply(reply -> Optional.of(domain)
                                        .filter(unused -> !reply.addresses().isEmpty())))
                .thenApply(domains -> domains.stream().flatMap(Optional::stream).toList());
    }

    private Name sibling(Name domain) {
        return MADE_UP.under(question.name().under(domain).parent());
    }
}
