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
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The last good version of a file that may be edited while a service runs. Safe to share between threads. */
public final class LiveConfiguration {
    private final @Nullable Path file;
    private final Purpose purpose;
    private final Map<String, String> env;
    private final Consumer<String> onBadEdit;
    private volatile Configuration current = Configuration.EMPTY;
    private @Nullable HashCode lastRead;
    private @Nullable Stamp lastStamp;
    private @Nullable String lastComplaint;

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
            @Nullable Path file, Purpose purpose, Map<String, String> env, Consumer<String> onBadEdit) {
        this.file = file;
        this.purpose = purpose;
        this.env = env;
        this.onBadEdit = onBadEdit;
    }

    /**
     * Reads the first version.
     *
     * @param onBadEdit gets the errors of each later version that is refused, once
     * @throws ConfigurationException if the first version is bad
     */
    public static LiveConfiguration open(
            @Nullable Path file, Purpose purpose, Map<String, String> env, Consumer<String> onBadEdit) {
        LiveConfiguration live = new LiveConfiguration(file, purpose, env, onBadEdit);
        if (file != null) {
            String text = ConfigurationFile.text(file);
            live.lastRead = fingerprint(text);
            live.current = ConfigurationFile.parse(file, text, purpose, env, warning -> {});
        }
        return live;
    }

    public Configuration current() {
        return current;
    }

    /** Reads the file again, and tells whether that changed {@link #current}. */
    public synchronized boolean refresh() {
        if (file == null) {
            return false;
        }
        Optional<Stamp> stamp = Stamp.of(file);
        if (stamp.isPresent() && stamp.get().equals(lastStamp)) {
            return false;
        }
        try {
            String text = ConfigurationFile.text(file);
            lastStamp = stamp.orElse(null);
            return adopt(file, text);
        } catch (ConfigurationException e) {
            String complaint = Strings.nullToEmpty(e.getMessage());
            if (!complaint.equals(lastComplaint)) {
                lastComplaint = complaint;
                onBadEdit.accept(complaint);
            }
            return false;
        }
    }

    private boolean adopt(Path path, String text) {
        lastComplaint = null;
        HashCode fingerprint = fingerprint(text);
        if (fingerprint.equals(lastRead)) {
            return false;
        }
        lastRead = fingerprint;
        // Saving in place empties the file for a moment, which must not end every watch.
        if (text.isEmpty()) {
            throw new ConfigurationException(path + ": is now empty; write {} if nothing is to be configured");
        }
        Configuration before = current;
        current = ConfigurationFile.parse(path, text, purpose, env, warning -> {});
        return !current.equals(before);
    }

    private static HashCode fingerprint(String text) {
        return Hashing.sha256().hashString(text, UTF_8);
    }
}
