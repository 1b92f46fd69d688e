package dev.parallax.notifier;

import dev.parallax.testing.servers.Broker;
import dev.parallax.testing.servers.TestServers;
import io.quarkus.test.common.QuarkusTestResourceLifecycleManager;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Kafka, PostgreSQL and an empty configuration file for the service under test. */
public final class Surroundings implements QuarkusTestResourceLifecycleManager {
    private Broker kafka;
    private Path file;

    @Override
    public Map<String, String> start() {
        try {
            file = Files.writeString(Files.createTempFile("parallax", ".yaml"), "receivers: []\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        kafka = TestServers.kafka();
        var database = TestServers.postgres();
        return Map.of(
                "parallax.config", file.toString(),
                "parallax.public-url", "https://parallax.example.com",
                "kafka.bootstrap.servers", kafka.bootstrapServers(),
                "quarkus.http.test-port", "0",
                "quarkus.datasource.jdbc.url", database.jdbcUrl(),
                "quarkus.datasource.username", database.user(),
                "quarkus.datasource.password", database.password());
    }

    @Override
    public void stop() {
        kafka.close();
        try {
            Files.delete(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
