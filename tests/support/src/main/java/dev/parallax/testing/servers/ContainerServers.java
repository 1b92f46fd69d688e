package dev.parallax.testing.servers;

import dev.parallax.localfleet.Database;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.kafka.KafkaContainer;
import org.testcontainers.postgresql.PostgreSQLContainer;

/** Test servers in Docker. Testcontainers removes them when the JVM ends. */
final class ContainerServers {
    private ContainerServers() {}

    /** Looks for a sign of Docker first, since Testcontainers takes seconds to give up, and logs errors. */
    static boolean dockerAnswers() {
        String home = System.getProperty("user.home");
        boolean likely = System.getenv("DOCKER_HOST") != null
                || Stream.of(
                                Path.of("/var/run/docker.sock"),
                                Path.of(System.getenv().getOrDefault("XDG_RUNTIME_DIR", "/run"), "docker.sock"),
                                Path.of(home, ".docker/run/docker.sock"),
                                Path.of(home, ".docker/desktop/docker.sock"),
                                Path.of(home, ".testcontainers.properties"))
                        .anyMatch(Files::exists);
        return likely && DockerClientFactory.instance().isDockerAvailable();
    }

    static Database postgres() {
        var container = new PostgreSQLContainer("postgres:17-alpine");
        container.start();
        return new Database(container.getJdbcUrl(), container.getUsername(), container.getPassword());
    }

    static Broker kafka() {
        var container = new KafkaContainer("apache/kafka:4.1.2");
        container.start();
        return new Broker(container.getBootstrapServers(), container::stop);
    }
}
