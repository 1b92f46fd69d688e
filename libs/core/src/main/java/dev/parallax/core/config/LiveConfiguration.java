package dev.parallax.core.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The last good version of a file that may be edited while a service runs. A version that removes something may be half
 * written, so it waits until the file has stood still. Safe to share between threads.
 */
public final class LiveConfiguration {
    public static final Duration STILL_FOR = Duration.ofSeconds(15);

    private final @Nullable Path file;
    private final Purpose purpose;
    private final Map<String, String> env;
    private final Consumer<String> onBadEdit;
    private final Consumer<String> onWait;
    private final InstantSource clock;
    private volatile FileVersion current = FileVersion.NONE;
    private @Nullable Removal waiting;
    private @Nullable HashCode lastRead;
    private @Nullable Stamp lastStamp;
    private @Nullable String lastComplaint;

    /** A version that is not in force yet, and since when the file has had that time of modification. */
    private record Removal(FileVersion version, Optional<FileTime> modified, Instant stillSince) {}

    /** Spares the reading of a large file that has not changed. Unlike the time of modification, no copy keeps ctime. */
    private record Stamp(Object inode, FileTime changed) {
        /** Some file systems keep times so coarsely that two quick edits get the same one. */
        private static final Duration SETTLED_AFTER = Duration.ofSeconds(5);

        /** Empty where it cannot be relied on. */
        static Optional<Stamp> of(Path file) {
            try {
                FileTime changed = (FileTime) Files.getAttribute(file, "unix:ctime");
                return Optional.of(new Stamp(Files.getAttribute(file, "unix:ino"), changed))
                        .filter(unused ->
                                changed.toInstant().plus(SETTLED_AFTER).isBefore(Instant.now()));
            } catch (IOException | UnsupportedOperationException e) {
                return Optional.empty();
            }
        }
    }

    private LiveConfiguration(
            @Nullable Path file,
            Purpose purpose,
            Map<String, String> env,
            Consumer<String> onBadEdit,
            Consumer<String> onWait,
            InstantSource clock) {
        this.file = file;
        this.purpose = purpose;
        this.env = env;
        this.onBadEdit = onBadEdit;
        this.onWait = onWait;
        this.clock = clock;
    }

    /**
     * Reads the first version.
     *
     * @param onBadEdit gets the errors of each later version that is refused, once
     * @throws ConfigurationException if the first version is bad
     */
    public static LiveConfiguration open(
            @Nullable Path file, Purpose purpose, Map<String, String> env, Consumer<String> onBadEdit) {
        return open(file, purpose, env, onBadEdit, notice -> {}, InstantSource.system());
    }

    /** {@code onWait} gets a notice for each version that must wait because it removes something. */
    public static LiveConfiguration open(
            @Nullable Path file,
            Purpose purpose,
            Map<String, String> env,
            Consumer<String> onBadEdit,
            Consumer<String> onWait,
            InstantSource clock) {
        LiveConfiguration live = new LiveConfiguration(file, purpose, env, onBadEdit, onWait, clock);
        if (file != null) {
            String text = ConfigurationFile.text(file);
            live.lastRead = fingerprint(text);
            live.current = ConfigurationFile.parse(file, text, purpose, env, warning -> {});
        }
        return live;
    }

    public Configuration current() {
        return current.configuration();
    }

    /** Reads the file again, and tells whether that changed {@link #current}. */
    public synchronized boolean refresh() {
        if (file == null) {
            return false;
        }
        Configuration before = current();
        try {
            reread(file);
            adoptIfStill(file);
        } catch (ConfigurationException e) {
            String complaint = Strings.nullToEmpty(e.getMessage());
            if (!complaint.equals(lastComplaint)) {
                lastComplaint = complaint;
                onBadEdit.accept(complaint);
            }
        }
        return !current().equals(before);
    }

    private void reread(Path path) {
        Optional<Stamp> stamp = Stamp.of(path);
        if (stamp.isPresent() && stamp.get().equals(lastStamp)) {
            return;
        }
        String text = ConfigurationFile.text(path);
        lastStamp = stamp.orElse(null);
        lastComplaint = null;
        HashCode fingerprint = fingerprint(text);
        if (fingerprint.equals(lastRead)) {
            return;
        }
        lastRead = fingerprint;
        waiting = null;
        // Saving in place empties the file for a moment, which must not end every watch.
        if (text.isEmpty()) {
            throw new ConfigurationException(path + ": is now empty; write {} if nothing is to be configured");
        }
        FileVersion next = ConfigurationFile.parse(path, text, purpose, env, warning -> {});
        if (next.removesFrom(current)) {
            waiting = new Removal(next, modified(path), clock.instant());
            onWait.accept(path + ": the edit removes something, so it takes effect once the file has stood still for "
                    + STILL_FOR.toSeconds() + " s");
        } else {
            current = next;
        }
    }

    private void adoptIfStill(Path path) {
        if (waiting == null) {
            return;
        }
        Optional<FileTime> modified = modified(path);
        if (!modified.equals(waiting.modified())) {
            // A generator that starts over may stall at the same place.
            waiting = new Removal(waiting.version(), modified, clock.instant());
        } else if (!clock.instant().isBefore(waiting.stillSince().plus(STILL_FOR))) {
            current = waiting.version();
            waiting = null;
        }
    }

    private static Optional<FileTime> modified(Path path) {
        try {
            return Optional.of(Files.getLastModifiedTime(path));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private static HashCode fingerprint(String text) {
        return Hashing.sha256().hashString(text, UTF_8);
    }
}
