package dev.parallax.messaging.worker;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/** Repeats a step on a thread of its own until it is stopped, whatever the step throws. */
public final class Routine {
    public interface Step {
        void run() throws InterruptedException;
    }

    private final Duration pause;
    private final Outage outage;
    private final ScheduledExecutorService thread;

    /** The activity names the thread, and begins the log's sentences about failures. */
    public Routine(Logger log, String activity, Duration pause) {
        this.pause = pause;
        this.outage = new Outage(log, activity);
        this.thread = Executors.newSingleThreadScheduledExecutor(new ThreadFactoryBuilder()
                .setNameFormat(activity)
                .setDaemon(true)
                .build());
    }

    public void start(Step step) {
        schedule(step, Duration.ZERO);
    }

    /** Makes the first run on the caller's thread. */
    public void runAndStart(Step step) {
        attempt(step);
        schedule(step, pause);
    }

    public void stop() {
        thread.shutdownNow();
    }

    public boolean isStopped() {
        return thread.isShutdown();
    }

    private void schedule(Step step, Duration delay) {
        var unused = thread.scheduleWithFixedDelay(
                () -> attempt(step), delay.toMillis(), pause.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void attempt(Step step) {
        try {
            step.run();
            outage.over();
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException | Error e) {
            // An executor drops a task that throws, without a word, and the service would go on looking healthy.
            if (!isStopped()) {
                outage.failed(e);
            }
        }
    }
}
