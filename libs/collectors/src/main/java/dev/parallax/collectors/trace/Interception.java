package dev.parallax.collectors.trace;

import com.google.common.base.Suppliers;
import dev.parallax.collectors.wire.Futures;
import dev.parallax.collectors.wire.Queries;
import dev.parallax.collectors.wire.Response;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.xbill.DNS.Flags;
import org.xbill.DNS.Message;

/** Notices a network that hands every query on port 53 to its own resolver, whose replies would make any zone look lame. */
final class Interception {
    private static final Duration KEPT = Duration.ofSeconds(10);

    private final Supplier<CompletableFuture<Boolean>> found;

    /** Roots that the user configured may rightly be resolvers too, and then answer for the root zone with authority. */
    Interception(
            List<NameServerAddress> roots,
            boolean configured,
            BiFunction<NameServerAddress, Message, CompletableFuture<Response>> send) {
        Predicate<Response> isImpostor = reply -> has(reply, Flags.RA) && !(configured && has(reply, Flags.AA));
        List<NameServerAddress> oneOfEachFamily = Stream.of(false, true)
                .flatMap(ipv6 ->
                        roots.stream().filter(root -> root.isIpv6() == ipv6).limit(1))
                .toList();
        found = Suppliers.memoizeWithExpiration(
                () -> Futures.firstMatching(
                                oneOfEachFamily.stream()
                                        .map(root -> send.apply(
                                                root, Queries.direct(new Question(Name.ROOT, RecordType.SOA))))
                                        .toList(),
                                Response.Received.class::isInstance)
                        .thenApply(isImpostor::test),
                KEPT);
    }

    /** Passes a reply on, unless it offers recursion and so does a root server. Some real name servers do; no root does. */
    CompletableFuture<Response> screen(Response reply) {
        if (!has(reply, Flags.RA)) {
            return CompletableFuture.completedFuture(reply);
        }
        return found.get().thenApply(intercepted -> {
            if (intercepted) {
                throw new TraceBlockedException(
                        "the network intercepts port 53: a resolver answers in place of the root servers");
            }
            return reply;
        });
    }

    private static boolean has(Response reply, int flag) {
        return reply instanceof Response.Received received
                && received.message().getHeader().getFlag(flag);
    }
}
