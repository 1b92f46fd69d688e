package dev.parallax.cli.up;

import dev.parallax.cli.ConfigOption;
import dev.parallax.core.config.Purpose;
import dev.parallax.core.dns.TypedName;
import dev.parallax.sandbox.SandboxException;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code parallax up}. */
@Command(name = "up", description = "Runs the whole fleet on this machine: Kafka, PostgreSQL and the three services.")
public final class UpCommand implements Callable<Integer> {
    // The names travel in one environment variable, which Linux caps at 128 KiB.
    private static final int MOST_NAME_CHARACTERS = 100_000;

    @Parameters(paramLabel = "NAME", description = "Names to watch, besides the targets of the configuration file.")
    private List<String> names = new ArrayList<>();

    @Mixin
    private final ConfigOption config = new ConfigOption();

    @Option(
            names = "--data-dir",
            paramLabel = "DIR",
            description = "Where history and logs are kept. Default: ${DEFAULT-VALUE}.")
    private Path dataDirectory = Path.of(".parallax");

    @Option(
            names = "--port",
            paramLabel = "PORT",
            description = "The API's port, on 127.0.0.1. Default: ${DEFAULT-VALUE}.")
    private int port = 8080;

    @Spec
    private @Nullable CommandSpec spec;

    @Override
    public Integer call() throws InterruptedException {
        CommandLine command = Objects.requireNonNull(spec).commandLine();
        var terminal = new Terminal(command.getOut());
        FleetSettings settings = settings(command);
        if (config.read(Purpose.UP).targets().isEmpty() && names.isEmpty()) {
            terminal.say("No targets yet: give names, as in `parallax up www.example.com`, or list them in --config");
        }
        try (DataDirectory data = DataDirectory.lock(dataDirectory);
                var fleet = new Fleet(data.path(), settings, terminal)) {
            runUntilSignalled(fleet);
        } catch (FileSystemException e) {
            throw DataDirectory.unusable(dataDirectory, e);
        } catch (IOException e) {
            throw new SandboxException("Cannot run in " + dataDirectory + ": " + e.getMessage(), e);
        }
        return ExitCode.OK;
    }

    private FleetSettings settings(CommandLine command) {
        if (port < 1 || port > 65_535) {
            throw new ParameterException(command, "--port must be from 1 to 65535, not " + port + ".");
        }
        if (dataDirectory.toString().isEmpty()) {
            throw new ParameterException(command, "--data-dir is empty; give a directory.");
        }
        Path file = config.file();
        if (file != null && Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file)) {
            throw new ParameterException(
                    command, file + " can be read only once, and every service reads it; save it as a file.");
        }
        List<TypedName> parsed;
        try {
            parsed = names.stream().map(TypedName::parse).distinct().toList();
        } catch (IllegalArgumentException e) {
            throw new ParameterException(command, e.getMessage(), e);
        }
        var settings = new FleetSettings(file, parsed, port);
        if (settings.namesVariable().length() > MOST_NAME_CHARACTERS) {
            throw new ParameterException(
                    command,
                    "The names take more than " + MOST_NAME_CHARACTERS + " characters; list them in --config instead.");
        }
        return settings;
    }

    private static void runUntilSignalled(Fleet fleet) throws IOException, InterruptedException {
        var onSignal = new Thread(() -> {
            fleet.close();
            // Being stopped is how this command ends well, but the JVM would exit with the signal's number.
            Runtime.getRuntime().halt(ExitCode.OK);
        });
        Runtime.getRuntime().addShutdownHook(onSignal);
        try {
            fleet.run();
        } finally {
            try {
                Runtime.getRuntime().removeShutdownHook(onSignal);
            } catch (IllegalStateException signalled) {
                // A start that the signal cut short is no error to report.
                onSignal.join();
            }
        }
    }
}
