package dev.parallax.localfleet.process;

import com.google.common.base.Splitter;
import com.google.common.primitives.Longs;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Remembers a child's process, so that the next start can end one that a killed parent left behind. */
record PidFile(Path file) {
    // A start time is derived from the boot time, which shifts a little as the clock is corrected.
    private static final long SAME_START_MILLIS = 2_000;
    private static final Duration POLL = Duration.ofMillis(100);

    void write(ProcessHandle process) throws IOException {
        Files.writeString(file, process.pid() + " " + startMillis(process) + "\n");
    }

    void delete() throws IOException {
        Files.deleteIfExists(file);
    }

    /** The recorded process if it still runs. Ids are reused, so it must also have started at the recorded time. */
    Optional<ProcessHandle> leftover() throws IOException {
        if (!Files.exists(file)) {
            return Optional.empty();
        }
        List<Long> fields = Splitter.on(' ')
                .splitToStream(
                        Files.readString(file, StandardCharsets.ISO_8859_1).strip())
                .map(Longs::tryParse)
                .filter(Objects::nonNull)
                .toList();
        if (fields.size() != 2 || fields.get(1) == 0) {
            return Optional.empty();
        }
        return ProcessHandle.of(fields.get(0))
                .filter(process -> Math.abs(startMillis(process) - fields.get(1)) <= SAME_START_MILLIS)
                .filter(process -> !process.equals(ProcessHandle.current()))
                .filter(PidFile::runs);
    }

    /** Ends a process that is not a child of this JVM, and returns whether it is gone. */
    static boolean end(ProcessHandle process) {
        process.destroy();
        if (!endsInTime(process)) {
            process.destroyForcibly();
        }
        return endsInTime(process);
    }

    private static boolean endsInTime(ProcessHandle process) {
        long start = System.nanoTime();
        while (runs(process) && System.nanoTime() - start < ChildProcess.GRACE.toNanos()) {
            Uninterruptibles.sleepUninterruptibly(POLL);
        }
        return !runs(process);
    }

    /** Where nothing reaps orphans, as in many containers, a dead one stays "alive" but has no command. */
    private static boolean runs(ProcessHandle process) {
        return process.isAlive() && process.info().command().isPresent();
    }

    private static long startMillis(ProcessHandle process) {
        return process.info().startInstant().map(Instant::toEpochMilli).orElse(0L);
    }
}
