package dev.parallax.cli.check;

import dev.parallax.core.config.Durations;
import dev.parallax.core.json.Json;
import dev.parallax.diagnosis.evidence.Evidence;
import dev.parallax.diagnosis.report.CheckReport;
import dev.parallax.probe.collect.Stations;
import dev.parallax.probe.wire.DnsClient;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code parallax check}: the fleet's collectors and rules, once, in this process. */
@Command(
        name = "check",
        description = "Looks names up once and says why they fail.",
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "0:healthy",
            "1:a warning or critical finding",
            "2:bad usage or input",
            "3:nothing could be observed"
        })
public final class CheckCommand implements Callable<Integer> {
    private enum Format {
        text,
        json
    }

    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    private CommandSpec spec;

    @Mixin
    private CheckOptions options = new CheckOptions();

    @Option(names = "--format", paramLabel = "text|json", description = "Default: text.")
    private Format format = Format.text;

    @Option(
            names = "--timeout",
            paramLabel = "DURATION",
            description = "For the whole check; what is missing by then is a blind spot. Default: 30s.")
    private String timeout = "30s";

    @Option(
            names = "--save",
            paramLabel = "FILE",
            description = "Also writes the evidence to this file, without secrets.")
    private @Nullable Path save;

    @Option(
            names = "--replay",
            paramLabel = "FILE",
            description = "Diagnoses the evidence in a saved file, and sends no query.")
    private @Nullable Path replay;

    @Override
    public Integer call() throws InterruptedException {
        Optional<EvidenceFile> saved =
                Optional.ofNullable(save).map(path -> orUsageError(() -> EvidenceFile.toWrite(path)));
        Evidence evidence = replay == null ? collect() : replay(new EvidenceFile(replay));
        CheckReport report = CheckReport.of(evidence);
        PrintWriter out = spec.commandLine().getOut();
        out.println(
                format == Format.json
                        ? Json.writePretty(report)
                        : new TextReport(report, new Page(Ansi.AUTO.enabled())).render());
        out.flush();
        saved.ifPresent(file -> orUsageError(() -> file.save(evidence)));
        if (!CheckReport.hasObserved(evidence)) {
            return 3;
        }
        return report.findings().stream().anyMatch(finding -> finding.severity().isAlarming()) ? 1 : 0;
    }

    private Evidence collect() throws InterruptedException {
        Duration limit = orUsageError(() -> Durations.parse(timeout));
        if (limit.isZero()) {
            throw new ParameterException(spec.commandLine(), "--timeout must be above zero; write it like 30s.");
        }
        CheckOptions.Plan plan = orUsageError(options::plan);
        try (DnsClient client = new DnsClient();
                Stations stations = new Stations(client, plan.vantages(), plan.configuration())) {
            return OneShot.collect(plan.watch(), stations, limit, Clock.systemUTC());
        }
    }

    private Evidence replay(EvidenceFile file) {
        if (options.isAnyGiven()) {
            throw new ParameterException(
                    spec.commandLine(),
                    "--replay takes its names and vantages from the file: leave out names, --names-file, --type and --resolver.");
        }
        return orUsageError(file::load);
    }

    private <T> T orUsageError(Supplier<T> input) {
        try {
            return input.get();
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), String.valueOf(e.getMessage()), e);
        }
    }
}
