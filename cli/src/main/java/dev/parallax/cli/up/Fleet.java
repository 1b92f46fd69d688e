package dev.parallax.cli.up;

import dev.parallax.localfleet.FileTrees;
import dev.parallax.localfleet.Installation;
import dev.parallax.localfleet.LocalFleetException;
import dev.parallax.localfleet.kafka.KafkaServer;
import dev.parallax.localfleet.postgres.PostgresChoice;
import dev.parallax.localfleet.postgres.PostgresServer;
import dev.parallax.localfleet.process.LaunchCommand;
import dev.parallax.localfleet.process.Ports;
import dev.parallax.localfleet.process.Server;
import dev.parallax.localfleet.process.Supervisor;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;

/** Kafka, PostgreSQL and the three services, as children of this process. */
public final class Fleet implements AutoCloseable {
    private static final String[] PROBE_OPTIONS = {
        // A probe's garbage dies within milliseconds, and the usual third of the heap for it would all be resident.
        "-XX:MaxNewSize=24m",
        // Only a probe runs the same code thousands of times a second, which repays the second compiler.
        "-XX:TieredStopAtLevel=4",
        // With its usual inlining, that compiler's own memory would be a quarter of a small probe's peak.
        "-XX:MaxInlineLevel=5",
        "-XX:FreqInlineSize=100",
        "-XX:InlineSmallCode=1000"
    };

    /** The garbage of diagnosis lives for a round of judging. */
    private static final String DIAGNOSIS_NURSERY = "-XX:MaxNewSize=128m";

    private final Path directory;
    private final Terminal terminal;
    private final Supervisor supervisor;
    private final CountDownLatch closed = new CountDownLatch(1);
    private List<LogFile> logs = List.of();
    private volatile boolean started;

    Fleet(Path directory, Terminal terminal) throws IOException {
        this.directory = directory;
        this.terminal = terminal;
        this.supervisor = new Supervisor(directory, terminal::say);
    }

    /** Ends what an earlier run left behind, and makes sure of the port. */
    void makeRoom(Listener listener) throws IOException {
        supervisor.endLeftovers();
        try {
            Ports.claim(listener.address(), listener.port());
        } catch (IOException e) {
            throw new LocalFleetException(
                    "Cannot listen on port " + listener.port() + " of " + listener.host() + ": " + e.getMessage()
                            + ". Choose another with --port"
                            + (listener.address().isLoopbackAddress() ? "." : " or --listen."),
                    e);
        }
    }

    /** Deletes the topics and the database, before the start. */
    public void forgetHistory() throws IOException {
        FileTrees.delete(directory.resolve("kafka"));
        FileTrees.delete(directory.resolve("postgres"));
    }

    /** Returns when everything serves. The services inherit that environment. */
    public void start(FleetSettings settings, Map<String, String> environment) throws IOException {
        Installation installation = Installation.current();
        PostgresServer postgres = PostgresServer.in(directory, PostgresChoice.onThisMachine(installation));
        var kafka = new KafkaServer(directory, installation);
        var wiring = new ServiceEnvironment(settings, kafka.bootstrapServers(), postgres.database(), environment);
        List<Server> services = new ArrayList<>();
        if (settings.needsProbe()) {
            services.add(new Service(
                    "probe-service",
                    LaunchCommand.java(1536, PROBE_OPTIONS),
                    wiring.probe(Ports.free()),
                    installation,
                    directory));
        }
        services.add(new Service(
                "diagnosis-service",
                LaunchCommand.java(3072, DIAGNOSIS_NURSERY),
                wiring.diagnosis(),
                installation,
                directory));
        services.add(new Service(
                "notifier-service",
                LaunchCommand.java(256, LaunchCommand.TIGHT_HEAP),
                wiring.notifier(Ports.free()),
                installation,
                directory));
        List<Server> stores = List.of(kafka, postgres);
        logs = Stream.concat(services.stream(), stores.stream())
                .map(server -> new LogFile(supervisor.log(server), LogFile.STANDARD_LIMIT))
                .toList();

        terminal.say("Starting Kafka, PostgreSQL and the services, with data and logs in " + directory);
        started = true;
        supervisor.start(List.of(services, stores));
        terminal.say("Parallax is up at " + settings.url() + " (Ctrl-C stops it)");
        terminal.say("Pages: " + settings.url() + "/  API: " + settings.url() + "/api/v1/incidents");
    }

    /**
     * Works in rounds, with a pause before each, until {@link #close} is called.
     *
     * @param view what the user sees of a line in a log, if anything
     * @param besides what else to do in each round
     */
    public void follow(Function<String, Optional<String>> view, Duration pause, Runnable besides)
            throws InterruptedException {
        // Everything starts at once, so the waits for Kafka and PostgreSQL until now are no news.
        newLines()
                .filter(line -> !ServiceLog.isAboutAnOutage(line))
                .forEach(line -> view.apply(line).ifPresent(terminal::say));
        while (!closed.await(pause.toMillis(), TimeUnit.MILLISECONDS)) {
            newLines().forEach(line -> view.apply(line).ifPresent(terminal::say));
            besides.run();
        }
    }

    private Stream<String> newLines() {
        return logs.stream().flatMap(log -> log.newLines().stream());
    }

    @Override
    public synchronized void close() {
        boolean running = started && closed.getCount() > 0;
        closed.countDown();
        if (running) {
            terminal.say("Stopping");
        }
        supervisor.close();
        if (running) {
            terminal.say("Stopped");
        }
    }
}
