package dev.parallax.localfleet.process;

import com.google.common.collect.Comparators;
import dev.parallax.localfleet.LocalFleetException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps one server running, on a thread of its own. */
final class SupervisedServer {
    private static final Duration PATIENCE = Duration.ofMinutes(3);
    private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);
    private static final Duration STEADY = Duration.ofMinutes(1);

    private final Server server;
    private final Path log;
    private final PidFile pidFile;
    private final Consumer<String> report;
    private final CompletableFuture<Void> firstReady = new CompletableFuture<>();
    private final CompletableFuture<Boolean> stopping = new CompletableFuture<>();
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();
    private @Nullable ChildProcess child;

    SupervisedServer(Server server, Path log, PidFile pidFile, Consumer<String> report) {
        this.server = server;
        this.log = log;
        this.pidFile = pidFile;
        this.report = report;
    }

    /** The result completes when the server first serves, and fails if it cannot get that far. */
    CompletableFuture<Void> start() {
        new Thread(this::keepRunning, server.name()).start();
        return firstReady;
    }

    synchronized void askToStop() {
        stopping.complete(true);
        if (child != null) {
            child.askToStop();
        }
    }

    void awaitStop() {
        ChildProcess last;
        synchronized (this) {
            last = child;
        }
        if (last != null) {
            last.stop();
        }
        stopped.join();
    }

    private void keepRunning() {
        try {
            Duration pause = FIRST_PAUSE;
            while (!stopping.isDone()) {
                long start = System.nanoTime();
                String ending = runOnce();
                if (stopping.isDone() || firstReady.isCompletedExceptionally()) {
                    return;
                }
                if (System.nanoTime() - start > STEADY.toNanos()) {
                    pause = FIRST_PAUSE;
                }
                report.accept(ending + "; restarting it in " + pause.toSeconds() + " s. Its log is " + log);
                stopping.copy()
                        .completeOnTimeout(false, pause.toMillis(), TimeUnit.MILLISECONDS)
                        .join();
                pause = Comparators.min(pause.multipliedBy(2), LONGEST_PAUSE);
            }
        } finally {
            firstReady.completeExceptionally(new LocalFleetException(server.name() + " was stopped while starting."));
            stopped.complete(null);
        }
    }

    /** Runs the server until it ends, and says how it did. */
    private String runOnce() {
        try {
            ChildProcess running = launch(server.prepare());
            if (running == null) {
                return server.name() + " was stopped";
            }
            awaitReady(running);
            int status = running.awaitExit();
            pidFile.delete();
            return server.name() + " exited with status " + status;
        } catch (IOException | RuntimeException e) {
            var failure = e instanceof LocalFleetException known
                    ? known
                    : new LocalFleetException("Cannot start " + server.name() + ": " + e, e);
            firstReady.completeExceptionally(failure);
            return Objects.requireNonNull(failure.getMessage());
        }
    }

    private synchronized @Nullable ChildProcess launch(LaunchCommand launch) throws IOException {
        if (stopping.isDone()) {
            return null;
        }
        ChildProcess running = ChildProcess.start(launch, log);
        child = running;
        try {
            pidFile.write(running.handle());
        } catch (IOException e) {
            // On a full disk, say. Its tether still ends it, and a monitor should run while it can.
            report.accept("Cannot write " + pidFile.file() + ": " + e.getMessage());
        }
        return running;
    }

    private void awaitReady(ChildProcess running) {
        try {
            running.awaitReady(server, PATIENCE);
            report.accept(server.name() + " is ready");
            firstReady.complete(null);
        } catch (LocalFleetException e) {
            // A server that has never served, and gives up by itself, would only do so again.
            if (!running.wasKilled()) {
                firstReady.completeExceptionally(e);
            }
        }
    }
}
