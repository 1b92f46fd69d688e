package dev.parallax.cli.up;

import dev.parallax.sandbox.Checkout;
import dev.parallax.sandbox.SandboxException;
import dev.parallax.sandbox.kafka.KafkaServer;
import dev.parallax.sandbox.postgres.PostgresChoice;
import dev.parallax.sandbox.postgres.PostgresServer;
import dev.parallax.sandbox.process.Ports;
import dev.parallax.sandbox.process.Server;
import dev.parallax.sandbox.process.Supervisor;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Kafka, PostgreSQL and the three services, as children of this process. */
final class Fleet implements AutoCloseable {
    private static final Duration LOG_POLL = Duration.ofMillis(250);

    private final Path directory;
    private final FleetSettings settings;
    private final Terminal terminal;
    private final Supervisor supervisor;
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile boolean started;

    Fleet(Path directory, FleetSettings settings, Terminal terminal) throws IOException {
        this.directory = directory;
        this.settings = settings;
        this.terminal = terminal;
        this.supervisor = new Supervisor(directory, terminal::say);
    }

    /** Starts everything, and then shows what the services report until {@link #close} is called. */
    void run() throws IOException, InterruptedException {
        supervisor.endLeftovers();
        claimPort();
        Checkout checkout = Checkout.current();
        PostgresServer postgres = PostgresServer.in(directory, PostgresChoice.onThisMachine(checkout));
        var kafka = new KafkaServer(directory, checkout);
        var wiring = new Wiring(settings, kafka.bootstrapServers(), postgres.database(), System.getenv());
        List<Server> services = List.of(
                new Service("probe-service", 384, wiring.probe(Ports.free()), checkout, directory),
                new Service("diagnosis-service", 768, wiring.diagnosis(), checkout, directory),
                new Service("notifier-service", 256, wiring.notifier(Ports.free()), checkout, directory));
        List<Server> stores = List.of(kafka, postgres);
        List<LogFile> logs = Stream.concat(services.stream(), stores.stream())
                .map(server -> new LogFile(supervisor.log(server), LogFile.STANDARD_LIMIT))
                .toList();

        terminal.say("Starting Kafka, PostgreSQL and the three services, with data and logs in " + directory);
        started = true;
        supervisor.start(List.of(services, stores));
        terminal.say("Parallax is up at " + settings.url() + " (Ctrl-C stops it)");
        terminal.say("Incidents: " + settings.url() + "/api/v1/incidents");
        do {
            logs.forEach(this::show);
        } while (!closed.await(LOG_POLL.toMillis(), TimeUnit.MILLISECONDS));
    }

    private void claimPort() {
        try {
            Ports.claim(settings.port());
        } catch (IOException e) {
            throw new SandboxException(
                    "Cannot listen on port " + settings.port() + " of " + Ports.LOOPBACK + ": " + e.getMessage()
                            + ". Choose another with --port.",
                    e);
        }
    }

    private void show(LogFile log) {
        log.newLines().forEach(line -> ServiceLog.forTerminal(line).ifPresent(terminal::say));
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
