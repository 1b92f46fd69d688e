package dev.parallax.e2e;

import dev.parallax.sandbox.Checkout;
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
