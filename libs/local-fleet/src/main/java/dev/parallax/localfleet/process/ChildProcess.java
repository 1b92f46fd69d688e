package dev.parallax.localfleet.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.parallax.localfleet.LocalFleetException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A running process that ends when this JVM does, even if the JVM is killed. */
public final class ChildProcess {
    /** How long a process gets to stop by itself before it is killed. */
    public static final Duration GRACE = Duration.ofSeconds(15);

    private static final Duration POLL = Duration.ofMillis(100);
    private static final int SIGNALLED = 128;
    private static final int LAST_WORDS_BYTES = 4_000;

    // Only this JVM holds the other end of the tether's input, so the kernel closes it however the JVM ends.
    private static final String TETHER = """
            read -r _; kill -s "$2" "$1" || exit; n=0
            while [ "$n" -lt "$3" ]; do sleep 1; kill -0 "$1" || exit; n=$((n + 1)); done
            kill -s KILL "$1"
            """.replace('\n', ';');

    // Ctrl-C goes to the terminal's whole process group, but children have to stop in order. macOS has no setsid.
    private static final List<String> DETACH = Programs.onPath("setsid")
            .map(setsid -> List.of(setsid.toString()))
            .orElse(List.of("/bin/sh", "-c", "trap '' INT HUP; exec \"$@\"", "sh"));

    private final Process process;
    private final Process tether;
    private final Path log;
    private final long logStart;

    private ChildProcess(Process process, Process tether, Path log, long logStart) {
        this.process = process;
        this.tether = tether;
        this.log = log;
        this.logStart = logStart;
    }

    /** Starts the process, with its output appended to the log. */
    public static ChildProcess start(LaunchCommand launch, Path log) throws IOException {
        long logStart = log.toFile().length();
        var builder = detached(launch.command())
                .directory(launch.directory().toFile())
                .redirectOutput(Redirect.appendTo(log.toFile()));
        builder.environment().keySet().retainAll(launch.environment().keySet());
        // An inherited value stays as its bytes were, which a round trip through the locale's charset might not.
        launch.environment().forEach((key, value) -> {
            if (!value.equals(builder.environment().get(key))) {
                builder.environment().put(key, value);
            }
        });
        Process process = builder.start();
        try {
            process.getOutputStream().close();
            Process tether = tether(process.pid(), launch.stopSignal());
            // From then on the id may be given to a stranger.
            var unused = process.onExit().thenRun(() -> tether.toHandle().destroyForcibly());
            return new ChildProcess(process, tether, log, logStart);
        } catch (IOException e) {
            process.destroyForcibly();
            throw e;
        }
    }

    private static Process tether(long pid, LaunchCommand.Signal signal) throws IOException {
        return detached(List.of("/bin/sh", "-c", TETHER, "tether", "" + pid, signal.name(), "" + GRACE.toSeconds()))
                .redirectOutput(Redirect.DISCARD)
                .start();
    }

    private static ProcessBuilder detached(List<String> command) {
        return new ProcessBuilder(
                        Stream.concat(DETACH.stream(), command.stream()).toList())
                .redirectErrorStream(true);
    }

    public ProcessHandle handle() {
        return process.toHandle();
    }

    /** Waits for the process to end, and returns its exit status. */
    public int awaitExit() {
        return process.onExit().join().exitValue();
    }

    /** Whether a signal ended it. */
    public boolean wasKilled() {
        return !process.isAlive() && process.exitValue() > SIGNALLED;
    }

    /** Returns once the server serves. Throws, quoting its log, if it exits or takes too long. */
    public void awaitReady(Server server, Duration patience) {
        long start = System.nanoTime();
        while (!server.isReady(process.pid())) {
            if (!process.isAlive()) {
                throw failure(server.name() + " exited with status " + process.exitValue() + " while starting.");
            }
            if (System.nanoTime() - start > patience.toNanos()) {
                throw failure(server.name() + " was not ready after " + patience.toSeconds() + " s.");
            }
            Uninterruptibles.sleepUninterruptibly(POLL);
        }
    }

    /** Sends the stop signal, and returns at once. */
    public void askToStop() {
        try {
            tether.getOutputStream().close();
        } catch (IOException e) {
            process.destroy();
        }
    }

    /** Asks the process to stop, kills it after {@link #GRACE}, and returns when it is gone. */
    public void stop() {
        askToStop();
        Process ended = process.onExit()
                .completeOnTimeout(process, GRACE.toSeconds(), TimeUnit.SECONDS)
                .join();
        ended.destroyForcibly();
        var unused = awaitExit();
    }

    private LocalFleetException failure(String what) {
        try (var file = new RandomAccessFile(log.toFile(), "r")) {
            long end = file.length();
            long start = Math.min(end, Math.max(logStart, end - LAST_WORDS_BYTES));
            byte[] tail = new byte[(int) (end - start)];
            file.seek(start);
            file.readFully(tail);
            String lines = new String(tail, UTF_8)
                    .lines()
                    .skip(start > logStart ? 1 : 0)
                    .filter(line -> !line.startsWith("\tat ") && !line.isBlank())
                    .collect(joining("\n  ", "\n  ", ""));
            return new LocalFleetException(what + " Its log is " + log + lines.stripTrailing());
        } catch (IOException e) {
            return new LocalFleetException(what + " Its log is " + log, e);
        }
    }
}
