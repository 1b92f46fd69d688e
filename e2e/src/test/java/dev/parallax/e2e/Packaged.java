package dev.parallax.e2e;

import dev.parallax.sandbox.Broker;
import dev.parallax.sandbox.Checkout;
import dev.parallax.sandbox.Database;
import dev.parallax.sandbox.process.Launch;
import dev.parallax.sandbox.process.Server;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A packaged service, started with {@code java -jar}.
 *
 * @param name its module
 * @param options for its JVM
 */
public record Packaged(String name, int port, List<String> options, Map<String, String> environment, Path directory)
        implements Server {
    /** The scene's variables and those that lead to these servers, in a map that may be added to. */
    public static Map<String, String> environment(Broker kafka, Database database) {
        Map<String, String> environment = Scene.environment();
        environment.put("KAFKA_BOOTSTRAP_SERVERS", kafka.bootstrapServers());
        environment.putAll(database.environment());
        return environment;
    }

    @Override
    public Launch prepare() {
        List<String> command = new ArrayList<>(Launch.java(384));
        command.addAll(options);
        command.addAll(List.of(
                "-Djboss.qualified.host.name=localhost",
                "-Dquarkus.http.port=" + port,
                "-jar",
                Checkout.current().built(name, "quarkus-app/quarkus-run.jar").toString()));
        return new Launch(command, environment, directory, Launch.Signal.TERM);
    }

    @Override
    public boolean isReady(long pid) {
        return new Api(port).isReady();
    }
}
