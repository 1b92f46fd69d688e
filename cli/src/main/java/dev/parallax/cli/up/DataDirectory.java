package dev.parallax.cli.up;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.parallax.localfleet.LocalFleetException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;

/** A fleet's directory, held against a second fleet. The kernel lets go of the lock however this process ends. */
public final class DataDirectory implements AutoCloseable {
    private static final String DEMO_MARK = "demo.txt";

    private final Path path;
    private final FileChannel lock;

    private DataDirectory(Path path, FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    /** For real history, which is to be kept. */
    static DataDirectory lock(Path given) throws IOException {
        if (Files.exists(given.resolve(DEMO_MARK))) {
            throw new LocalFleetException("The data directory " + given
                    + " belongs to `parallax demo`, which deletes the history in it. Choose another --data-dir.");
        }
        create(given);
        return hold(given, "up");
    }

    /** The demo's own directory within the given one, so that the two commands can be given the same. */
    public static DataDirectory lockForDemo(Path given) throws IOException {
        create(given);
        Path own = Files.createDirectories(given.resolve("demo"));
        if (!Files.exists(own.resolve(DEMO_MARK))) {
            try (Stream<Path> entries = Files.list(own)) {
                if (entries.findAny().isPresent()) {
                    throw new LocalFleetException(
                            own + " holds files that are not the demo's. Nothing in it was changed."
                                    + " Choose another --data-dir.");
                }
            }
            Files.writeString(
                    own.resolve(DEMO_MARK), "`parallax demo` starts afresh here each time. Keep nothing here.\n");
            hideFromGit(own);
        }
        return hold(own, "demo");
    }

    private static void create(Path directory) throws IOException {
        if (!Files.isDirectory(directory)) {
            hideFromGit(Files.createDirectories(directory));
        }
    }

    /** It holds a password, and by default lands in whatever repository the user is in. */
    private static void hideFromGit(Path directory) throws IOException {
        Files.writeString(directory.resolve(".gitignore"), "*\n");
    }

    private static DataDirectory hold(Path given, String command) throws IOException {
        Path path = given.toRealPath();
        Path file = path.resolve("parallax.lock");
        FileChannel lock = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (lock.tryLock() == null) {
            lock.close();
            String holder = Files.readString(file).strip();
            throw new LocalFleetException(
                    "The data directory " + path + " is in use by another `parallax " + command + "`"
                            + (holder.isEmpty() ? "" : " (process " + holder + ")")
                            + ". Stop that one, or choose another --data-dir.");
        }
        lock.truncate(0).write(UTF_8.encode(ProcessHandle.current().pid() + "\n"));
        return new DataDirectory(path, lock);
    }

    static LocalFleetException unusable(Path given, FileSystemException cause) {
        // These two carry nothing but the path in their message.
        String reason = cause instanceof AccessDeniedException
                ? ": permission denied"
                : cause instanceof FileAlreadyExistsException ? " is not a directory" : "";
        return new LocalFleetException(
                "Cannot use the data directory " + given + ": " + cause.getMessage() + reason
                        + ". Choose another --data-dir.",
                cause);
    }

    Path path() {
        return path;
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
