package dev.parallax.testing.servers;

import dev.parallax.localfleet.Database;
import dev.parallax.localfleet.FileTrees;
import dev.parallax.localfleet.Installation;
import dev.parallax.localfleet.kafka.KafkaServer;
import dev.parallax.localfleet.postgres.PostgresChoice;
import dev.parallax.localfleet.postgres.PostgresServer;
import dev.parallax.localfleet.process.ChildProcess;
import dev.parallax.localfleet.process.Server;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** Test servers as child processes, with their data in temporary directories. */
final class ThrowawayServers {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private ThrowawayServers() {}

    static Database postgres() {
        try {
            Path directory = Files.createTempDirectory("parallax-postgres");
            PostgresServer server = PostgresServer.in(directory, PostgresChoice.onThisMachine(Installation.current()));
            var unused = run(server, directory);
            return server.database();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Broker kafka() {
        try {
            Path directory = Files.createTempDirectory("parallax-kafka");
            var server = new KafkaServer(directory, Installation.current());
            return new Broker(server.bootstrapServers(), run(server, directory));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns what stops the server, which also runs when the JVM ends. */
    private static Runnable run(Server server, Path directory) throws IOException {
        ChildProcess child = ChildProcess.start(server.prepare(), directory.resolve(server.name() + ".log"));
        Runnable discard = () -> discard(child, directory);
        Runtime.getRuntime().addShutdownHook(new Thread(discard));
        child.awaitReady(server, PATIENCE);
        return discard;
    }

    private static void discard(ChildProcess child, Path directory) {
        child.stop();
        try {
            FileTrees.delete(directory);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
