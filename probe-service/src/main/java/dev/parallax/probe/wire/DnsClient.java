package dev.parallax.probe.wire;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.base.Suppliers;
import dev.parallax.core.dns.Outcome;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.xbill.DNS.Flags;
import org.xbill.DNS.Message;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.Section;
import org.xbill.DNS.io.DefaultIoClientFactory;
import org.xbill.DNS.io.TcpIoClient;

/** Asks one server one question as the protocol wants it: over UDP, without EDNS if need be, over TCP if truncated. */
public final class DnsClient implements AutoCloseable {
    private final UdpTransport udp = new UdpTransport();
    private final Supplier<TcpIoClient> tcp =
            Suppliers.memoize(() -> new DefaultIoClientFactory().createOrGetTcpClient());

    /** Takes the query over: each needs a message of its own. */
    public CompletableFuture<Response> ask(Server server, Message query, Patience patience) {
        return udp.send(server, query, patience).thenCompose(response -> {
            if (!(response instanceof Response.Received received)) {
                return completedFuture(response);
            }
            if (received.message().getHeader().getFlag(Flags.TC)) {
                return overTcp(server, query, patience.timeout(), received.millis());
            }
            // RFC 6891, section 7: a server that does not know EDNS says FORMERR, without an OPT record.
            if (received.message().getRcode() == Rcode.FORMERR
                    && received.message().getOPT() == null
                    && query.getOPT() != null) {
                Message plain = query.clone();
                plain.removeAllRecords(Section.ADDITIONAL);
                return ask(server, plain, patience);
            }
            return completedFuture(response);
        });
    }

    private CompletableFuture<Response> overTcp(Server server, Message query, Duration timeout, long millisSoFar) {
        long start = System.nanoTime();
        return tcp.get()
                .sendAndReceiveTcp(null, server.address(), query, query.toWire(), timeout)
                .orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS)
                .thenApply(DnsClient::parse)
                .handle((reply, failure) -> {
                    long millis = millisSoFar + TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
                    return failure == null && Exchange.answers(reply, query)
                            ? new Response.Received(reply, millis)
                            : new Response.Missed(Outcome.Silence.Kind.TCP_FAILED, millis);
                });
    }

    private static Message parse(byte[] wire) {
        try {
            return new Message(wire);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public boolean isRunning() {
        return udp.isRunning();
    }

    @Override
    public void close() {
        udp.close();
    }
}
