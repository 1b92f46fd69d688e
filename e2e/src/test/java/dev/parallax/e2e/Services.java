package dev.parallax.e2e;

import dev.parallax.sandbox.Broker;
import dev.parallax.sandbox.Database;
import dev.parallax.sandbox.process.Child;
import dev.parallax.sandbox.process.Ports;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The three packaged services, as a deployment would start them. None is restarted, so a crash fails the test. */
public final class Services implements AutoCloseable {
    public final Api api = new Api(Ports.free());

    private final Map<Packaged, Child> children = new LinkedHashMap<>();

    /** Their logs go next to the configuration. */
    public void start(Path configuration, Broker kafka, Database database) throws IOException {
        Map<String, String> environment = Packaged.environment(kafka, database);
        environment.putAll(Map.of(
                "PARALLAX_CONFIG", configuration.toString(),
                "PARALLAX_PUBLIC_URL", api.url(),
                "QUARKUS_HTTP_HOST", Ports.LOOPBACK));
        Path directory = configuration.getParent();
        for (Packaged service : List.of(
                new Packaged("probe-service", Ports.free(), List.of(), environment, directory),
                new Packaged("diagnosis-service", api.port(), List.of(), environment, directory),
                new Packaged("notifier-service", Ports.free(), List.of(), environment, directory))) {
            children.put(service, Child.start(service.prepare(), directory.resolve(service.name() + ".log")));
        }
        children.forEach((service, child) -> child.awaitReady(service, Waiting.PATIENCE));
    }

    @Override
    public void close() {
        Processes.stop(children.values());
    }
}
