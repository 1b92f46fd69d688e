package dev.parallax.e2e;

import com.google.common.collect.Lists;
import dev.parallax.localfleet.Installation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a short {@code ./parallax} command to its end, from another directory than the checkout. */
public record Launcher(Path directory) {
    public record Run(int status, String out, String err) {}

    public static String script() {
        return Installation.current().root().resolve("parallax").toString();
    }

    public Run run(String... arguments) throws IOException, InterruptedException {
        Path out = directory.resolve("out.txt");
        Path err = directory.resolve("err.txt");
        var builder = new ProcessBuilder(Lists.asList(script(), arguments))
                .directory(directory.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().clear();
        builder.environment().putAll(Scene.environment());
        Process process = builder.start();
        if (!process.waitFor(Waiting.PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
            throw new AssertionError("parallax " + List.of(arguments) + " did not end: " + Files.readString(err));
        }
        return new Run(process.exitValue(), Files.readString(out), Files.readString(err));
    }
}
