package dev.parallax.cli.config;

import dev.parallax.core.config.Configuration;
import dev.parallax.core.config.ConfigurationFile;
import dev.parallax.core.config.ConfigurationPrinter;
import dev.parallax.core.config.Purpose;
import dev.parallax.engine.catalogue.Catalogue;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code parallax validate}. */
@Command(
        name = "validate",
        mixinStandardHelpOptions = true,
        description = "Checks the configuration file and prints it as understood, with secrets hidden.")
public final class ValidateCommand implements Callable<Integer> {
    @Mixin
    private final ConfigOption config = new ConfigOption();

    @Spec
    private @Nullable CommandSpec spec;

    @Override
    public Integer call() {
        CommandLine command = Objects.requireNonNull(spec).commandLine();
        Path file = config.file();
        if (file == null) {
            throw new ParameterException(command, "No file to validate: give --config FILE, or set PARALLAX_CONFIG.");
        }
        Configuration configuration = ConfigurationFile.read(
                file, Purpose.EVERYTHING.knowing(Catalogue.IDS), System.getenv(), command.getErr()::println);
        ConfigurationPrinter.print(configuration, command.getOut());
        return ExitCode.OK;
    }
}
