package dev.parallax.cli.up;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.parallax.sandbox.SandboxException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A fleet's directory, held against a second fleet. The kernel lets go of the lock however this process ends. */
final class DataDirectory implements AutoCloseable {
    private final Path path;
    private final FileChannel lock;

    private DataDirectory(Path path, FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    static DataDirectory lock(Path given) throws IOException {
        if (!Files.isDirectory(given)) {
            Files.createDirectories(given);
            // It holds a password, and by default lands in whatever repository the user is in.
            Files.writeString(given.resolve(".gitignore"), "*\n");
        }
        Path path = given.toRealPath();
        Path file = path.resolve("parallax.lock");
        FileChannel lock = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (lock.tryLock() == null) {
            lock.close();
            String holder = Files.readString(file).strip();
            throw new SandboxException("The data directory " + path + " is in use by another `parallax up`"
                    + (holder.isEmpty() ? "" : " (process " + holder + ")")
                    + ". Stop that one, or choose another --data-dir.");
        }
        lock.truncate(0).write(UTF_8.encode(ProcessHandle.current().pid() + "\n"));
        return new DataDirectory(path, lock);
    }

    static SandboxException unusable(Path given, FileSystemException cause) {
        // These two carry nothing but the path in their message.
        String reason = cause instanceof AccessDeniedException
                ? ": permission denied"
                : cause instanceof FileAlreadyExistsException ? " is not a directory" : "";
        return new SandboxException(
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
