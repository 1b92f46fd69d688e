package dev.parallax.probe.aws;

import dev.parallax.probe.provider.Call;
import dev.parallax.probe.provider.Unreadable;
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
final class Pace {
    static final Duration WINDOW = Duration.ofSeconds(1);

    private static final int CALLS = 2;
    /** For the whole process, so that it outlasts a change of the configuration. */
    private static final Map<String, Pace> BY_ACCOUNT = new ConcurrentHashMap<>();

    private final Semaphore slots = new Semaphore(CALLS, true);
    private final Executor afterWindow;

    private Pace(Duration window) {
        afterWindow = CompletableFuture.delayedExecutor(window.toNanos(), TimeUnit.NANOSECONDS, Runnable::run);
    }

    static Pace of(String account, Duration window) {
        return BY_ACCOUNT.computeIfAbsent(account, unused -> new Pace(window));
    }

    <T> T make(Call<T> call) throws Unreadable {
        try {
            slots.acquire();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Unreadable("the probe is stopping", e);
        }
        try {
            return call.make();
        } finally {
            afterWindow.execute(slots::release);
        }
    }
}
