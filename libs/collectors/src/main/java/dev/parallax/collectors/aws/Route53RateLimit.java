package dev.parallax.collectors.aws;

import dev.parallax.collectors.provider.ApiCall;
import dev.parallax.collectors.provider.UnreadableApiException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * Holds this process to two Route 53 calls a second in each account, whose quota external-dns shares. A call's slot is
 * free again a second after its end, so the limit holds at the server however long the way there takes.
 */
final class Route53RateLimit {

    private static final int CALLS = 2;

    private record Quota(String account, Duration window) {}

    /** For the whole process, so that it outlasts a change of the configuration. */
    private static final Map<Quota, Route53RateLimit> BY_ACCOUNT = new ConcurrentHashMap<>();

    private final Semaphore slots = new Semaphore(CALLS, true);
    private final Executor afterWindow;

    private Route53RateLimit(Duration window) {
        afterWindow = CompletableFuture.delayedExecutor(window.toNanos(), TimeUnit.NANOSECONDS, Runnable::run);
    }

    static Route53RateLimit of(String account, Duration window) {
        return BY_ACCOUNT.computeIfAbsent(new Quota(account, window), unused -> new Route53RateLimit(window));
    }

    <T> T make(ApiCall<T> call) throws UnreadableApiException {
        try {
            slots.acquire();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UnreadableApiException("the probe is stopping", e);
        }
        try {
            return call.make();
        } finally {
            afterWindow.execute(slots::release);
        }
    }
}
