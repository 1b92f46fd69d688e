package dev.parallax.collectors.lookup;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.parallax.collectors.wire.Futures;
import dev.parallax.collectors.wire.ReplyReader;
import dev.parallax.collectors.wire.Response;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.ServerAddress;
import dev.parallax.core.fact.Samples;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Asks one resolver one question many times, and more often where losses leave doubt. */
final class QuerySampler {
    private static final int FIRST_BATCH = 24;
    private static final int FURTHER_BATCH = 96;
    private static final int MOST = 312;

    private final Question question;
    private final ServerAddress resolver;
    private final Supplier<CompletableFuture<Response>> ask;
    private final List<Response> responses = new ArrayList<>();

    QuerySampler(Question question, ServerAddress resolver, Supplier<CompletableFuture<Response>> ask) {
        this.question = question;
        this.resolver = resolver;
        this.ask = ask;
    }

    CompletableFuture<Samples.Series> run() {
        return run(FIRST_BATCH);
    }

    private CompletableFuture<Samples.Series> run(int count) {
        return Futures.each(Collections.nCopies(count, ask), Supplier::get).thenCompose(batch -> {
            responses.addAll(batch);
            Samples.Series series = series();
            return isDoubtful(series) ? run(FURTHER_BATCH) : completedFuture(series);
        });
    }

    /** Some were lost, and their share is within three standard errors of the tenth that counts as a fault. */
    private static boolean isDoubtful(Samples.Series series) {
        double share = (double) series.lost() / series.sent();
        return series.lost() > 0
                && series.sent() < MOST
                && Math.abs(share - 0.1) < 3 * Math.sqrt(0.1 * 0.9 / series.sent());
    }

    private Samples.Series series() {
        List<Outcome> outcomes = responses.stream()
                .map(response -> ReplyReader.ofResolver(question, response))
                .toList();
        List<Boolean> answered = outcomes.stream()
                .filter(outcome -> outcome instanceof Outcome.Answer || outcome instanceof Outcome.Denial)
                .map(Outcome.Answer.class::isInstance)
                .toList();
        int answers = Collections.frequency(answered, true);
        int flips = (int) IntStream.range(1, answered.size())
                .filter(i -> !answered.get(i).equals(answered.get(i - 1)))
                .count();
        long[] times = responses.stream()
                .filter(Response.Received.class::isInstance)
                .mapToLong(Response::millis)
                .sorted()
                .toArray();
        int lost = Collections.frequency(outcomes, new Outcome.Silence(Outcome.Silence.Kind.TIMEOUT));
        return new Samples.Series(
                resolver,
                responses.size(),
                lost,
                answers,
                answered.size() - answers,
                flips,
                times.length == 0 ? 0 : times[times.length / 2],
                outcomes.stream()
                        .filter(Outcome.Denial.class::isInstance)
                        .map(Outcome::status)
                        .findFirst()
                        .orElse(null));
    }
}
