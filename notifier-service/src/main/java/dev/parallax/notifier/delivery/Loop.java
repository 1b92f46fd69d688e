package dev.parallax.notifier.delivery;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.parallax.messaging.worker.Outages;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/** Runs a step on its own thread: at once when woken, otherwise every second, and again after any failure. */
public final class Loop implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(Loop.class);
    private static final Duration POLL = Duration.ofSeconds(1);
    private static final Duration STUCK_AFTER = Duration.ofSeconds(10);

    private final Semaphore wakes = new Semaphore(0);
    private final Thread thread;
    private volatile boolean closed;
    private volatile boolean failing;
    private boolean logged;
    private volatile long workingUntil = System.nanoTime();

    public interface Step {
        void run() throws InterruptedException;
    }

    public Loop(String activity, Step step) {
        thread = new Thread(() -> repeat(activity, step), activity);
        thread.setDaemon(true);
    }

    public void start() {
        thread.start();
    }

    void wake() {
        wakes.release();
    }

    /** Whether the last step succeeded, and not long ago. */
    boolean isWorking() {
        return !failing && workingUntil - System.nanoTime() > 0;
    }

    void wakeAfter(Duration delay) {
        CompletableFuture.delayedExecutor(delay.toNanos(), TimeUnit.NANOSECONDS, Runnable::run)
                .execute(this::wake);
    }

    private void repeat(String activity, Step step) {
        try {
            while (!closed) {
                runOnce(activity, step);
                if (wakes.tryAcquire(POLL.toMillis(), TimeUnit.MILLISECONDS)) {
                    wakes.drainPermits();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void runOnce(String activity, Step step) throws InterruptedException {
        try {
            step.run();
            workingUntil = System.nanoTime() + STUCK_AFTER.toNanos();
            if (logged) {
                LOG.infof("Resumed %s", activity);
            }
            failing = false;
            logged = false;
        } catch (RuntimeException e) {
            if (!logged && !closed && !Outages.explain(e)) {
                LOG.warnf("Trouble %s, which will be retried: %s", activity, Throwables.getRootCause(e));
                logged = true;
            }
            failing = true;
        }
    }

    @Override
    public void close() {
        closed = true;
        wake();
        Uninterruptibles.joinUninterruptibly(thread, POLL);
        thread.interrupt();
    }
}
