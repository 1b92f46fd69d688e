package dev.parallax.probe.wire;

import com.google.common.collect.Iterables;
import dev.parallax.core.dns.ServerAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A server with its query budget: a token bucket, and the queries that wait for it. Only the transport's thread uses those. */
public final class Server {
    /** Replies to a larger burst could overflow a socket's receive buffer. */
    private static final int LARGEST_BURST = 100;

    private final InetSocketAddress address;
    private final double tokensPerNano;
    private final double burst;
    private final Queue<Exchange> urgent = new ArrayDeque<>();
    private final Queue<Exchange> routine = new ArrayDeque<>();
    private double tokens;
    private long refilledAt = System.nanoTime();

    public Server(ServerAddress address, int queriesPerSecond) {
        this.address = new InetSocketAddress(address.ip(), address.port());
        this.tokensPerNano = queriesPerSecond / 1e9;
        this.burst = Math.max(1, Math.min(LARGEST_BURST, queriesPerSecond / 10));
        this.tokens = burst;
    }

    InetSocketAddress address() {
        return address;
    }

    void enqueue(Exchange exchange) {
        (exchange.patience.urgent() ? urgent : routine).add(exchange);
    }

    boolean hasWaiting() {
        return !urgent.isEmpty() || !routine.isEmpty();
    }

    void cancelWaiting() {
        Iterables.concat(urgent, routine).forEach(exchange -> exchange.response.cancel(false));
    }

    /** The next waiting query, if the budget allows one now. */
    @Nullable
    Exchange release(long now) {
        tokens = Math.min(burst, tokens + Math.max(0, now - refilledAt) * tokensPerNano);
        refilledAt = now;
        if (tokens < 1) {
            return null;
        }
        return urgent.isEmpty() ? routine.poll() : urgent.poll();
    }

    /** Retransmissions pay too, and may run the bucket into debt. */
    void charge() {
        tokens--;
    }

    long nanosUntilAllowed() {
        return (long) (Math.max(0, 1 - tokens) / tokensPerNano);
    }
}
