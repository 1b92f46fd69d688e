package dev.parallax.e2e;

import dev.parallax.localfleet.Database;
import dev.parallax.localfleet.Installation;
import dev.parallax.localfleet.process.LaunchCommand;
import dev.parallax.localfleet.process.Server;
import dev.parallax.testing.servers.Broker;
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
    public LaunchCommand prepare() {
        List<String> command = new ArrayList<>(LaunchCommand.java(384));
        command.addAll(options);
        command.addAll(List.of(
                "-Djboss.qualified.host.name=localhost",
                "-Dquarkus.http.port=" + port,
                "-jar",
                Installation.current()
                        .built(name, "quarkus-app/quarkus-run.jar")
                        .toString()));
        return new LaunchCommand(command, environment, directory, LaunchCommand.Signal.TERM);
    }

    @Override
    public boolean isReady(long pid) {
        return new Api(port).isReady();
    }
}
