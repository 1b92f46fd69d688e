package dev.parallax.cli.alert;

import dev.parallax.channels.Channels;
import dev.parallax.channels.send.Channel;
import dev.parallax.channels.testalert.TestAlert;
import dev.parallax.cli.config.ConfigOption;
import dev.parallax.core.config.Purpose;
import dev.parallax.core.config.Receiver;
import dev.parallax.core.incident.Severity;
import java.time.Clock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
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

/** {@code parallax test-alert}. */
@Command(
        name = "test-alert",
        description = "Sends an alert that is marked as a test, and then its resolution.",
        footer = "%nExit status: 0 every receiver took both, 1 one did not, 2 bad usage or input.")
public final class TestAlertCommand implements Callable<Integer> {
    private static final int NOT_DELIVERED = 1;

    @Mixin
    private final ConfigOption config = new ConfigOption();

    @Option(
            names = "--severity",
            paramLabel = "SEVERITY",
            description = "info (the default), warning or critical. Routes play no part.")
    private Severity severity = Severity.INFO;

    @Parameters(paramLabel = "RECEIVER", description = "The receivers to try. Default: all in the file.")
    private List<String> names = new ArrayList<>();

    @Spec
    private @Nullable CommandSpec spec;

    @Override
    public Integer call() throws InterruptedException, ExecutionException {
        CommandLine command = Objects.requireNonNull(spec).commandLine();
        Channels channels = new Channels(null, Clock.systemUTC());
        TestAlert alert = new TestAlert(severity, Clock.systemUTC());
        Map<String, Future<Optional<String>>> trials = new LinkedHashMap<>();
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            for (Receiver receiver : chosen(command)) {
                List<Channel> replicas = channels.apply(receiver).replicas();
                for (int i = 0; i < replicas.size(); i++) {
                    Channel replica = replicas.get(i);
                    String which = replicas.size() == 1 ? "" : " (replica " + (i + 1) + " of " + replicas.size() + ")";
                    trials.put(receiver.name() + which, threads.submit(() -> alert.sendThrough(replica)));
                }
            }
            int status = ExitCode.OK;
            for (Map.Entry<String, Future<Optional<String>>> trial : trials.entrySet()) {
                Optional<String> failure = trial.getValue().get();
                command.getOut()
                        .println(trial.getKey() + ": "
                                + failure.map("failed: "::concat).orElse("delivered"));
                status = failure.isPresent() ? NOT_DELIVERED : status;
            }
            return status;
        } finally {
            threads.shutdown();
        }
    }

    private List<Receiver> chosen(CommandLine command) {
        if (config.file() == null) {
            throw new ParameterException(command, "No receivers to try: give --config FILE, or set PARALLAX_CONFIG.");
        }
        List<Receiver> listed = config.read(Purpose.NOTIFIER).receivers();
        if (listed.isEmpty()) {
            throw new ParameterException(command, config.file() + " lists no receivers.");
        }
        List<String> known = listed.stream().map(Receiver::name).toList();
        if (!known.containsAll(names)) {
            // Not repeated, since it may be a URL.
            throw new ParameterException(
                    command, "No such receiver. " + config.file() + " lists: " + String.join(", ", known));
        }
        return listed.stream()
                .filter(receiver -> names.isEmpty() || names.contains(receiver.name()))
                .toList();
    }
}
