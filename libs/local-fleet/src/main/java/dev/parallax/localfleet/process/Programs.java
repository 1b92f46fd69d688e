package dev.parallax.localfleet.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Finds and runs short-lived programs. */
public final class Programs {
    public record Result(boolean succeeded, String output) {}

    private Programs() {}

    public static Optional<Path> onPath(String name) {
        return Splitter.on(File.pathSeparatorChar)
                .omitEmptyStrings()
                .splitToStream(System.getenv().getOrDefault("PATH", ""))
                .map(directory -> Path.of(directory, name).toAbsolutePath())
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
    }

    /** Runs a command to its end. A program that is missing counts as one that failed. */
    public static Result run(List<String> command) {
        // The working directory may be closed to the user that the command becomes.
        var builder = new ProcessBuilder(command).directory(new File("/")).redirectErrorStream(true);
        builder.environment().put("LC_ALL", "C");
        try {
            Process process = builder.start();
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
            return new Result(process.onExit().join().exitValue() == 0, output);
        } catch (IOException e) {
            return new Result(false, e.toString());
        }
    }
}
