package dev.parallax.e2e;

import dev.parallax.sandbox.Broker;
import dev.parallax.sandbox.Checkout;
import dev.parallax.sandbox.Database;
import dev.parallax.sandbox.process.Child;
import dev.parallax.sandbox.process.Launch;
import dev.parallax.sandbox.process.Ports;
import dev.parallax.sandbox.process.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The three packaged services, as a deployment would start them. None is restarted, so a crash fails the test. */
public final class Services implements AutoCloseable {
    private record Packaged(String name, int port, Map<String, String> environment, Path directory) implements Server {
        @Override
        public Launch prepare() {
            List<String> command = new ArrayList<>(Launch.java(384));
            command.addAll(List.of(
                    "-Djboss.qualified.host.name=localhost",
                    "-Dquarkus.http.port=" + port,
                    "-jar",
                    Checkout.current()
                            .built(name, "quarkus-app/quarkus-run.jar")
                            .toString()));
            return new Launch(command, environment, directory, Launch.Signal.TERM);
        }

        @Override
        public boolean isReady(long pid) {
            return new Api(port).isReady();
        }
    }

    public final Api api = new Api(Ports.free());

    private final Map<Packaged, Child> children = new LinkedHashMap<>();

    /** Their logs go next to the configuration. */
    public void start(Path configuration, Broker kafka, Database database) throws IOException {
        Map<String, String> environment = Scene.environment();
        environment.putAll(Map.of(
                "PARALLAX_CONFIG", configuration.toString(),
                "PARALLAX_PUBLIC_URL", api.url(),
                "KAFKA_BOOTSTRAP_SERVERS", kafka.bootstrapServers(),
                "QUARKUS_HTTP_HOST", Ports.LOOPBACK,
                "QUARKUS_DATASOURCE_JDBC_URL", database.jdbcUrl(),
                "QUARKUS_DATASOURCE_USERNAME", database.user(),
                "QUARKUS_DATASOURCE_PASSWORD", database.password()));
        Path directory = configuration.getParent();
        for (Packaged service : List.of(
                new Packaged("probe-service", Ports.free(), environment, directory),
                new Packaged("diagnosis-service", api.port(), environment, directory),
                new Packaged("notifier-service", Ports.free(), environment, directory))) {
            children.put(service, Child.start(service.prepare(), directory.resolve(service.name() + ".log")));
        }
        children.forEach((service, child) -> child.awaitReady(service, Waiting.PATIENCE));
    }

    @Override
    public void close() {
        children.values().forEach(Child::askToStop);
        children.values().forEach(Child::stop);
    }
}
