package dev.parallax.cli.up;

import dev.parallax.localfleet.Installation;
import dev.parallax.localfleet.process.LaunchCommand;
import dev.parallax.localfleet.process.Ports;
import dev.parallax.localfleet.process.Server;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * One of the packaged Quarkus services.
 *
 * @param name its module
 * @param java the start of its command
 * @param directory where it runs. Not the user's own, from which Quarkus would load any {@code .env} file
 */
record Service(
        String name,
        List<String> java,
        ServiceEnvironment.Environment environment,
        Installation installation,
        Path directory)
        implements Server {
    private static final int TIMEOUT_MILLIS = 5_000;

    @Override
    public LaunchCommand prepare() {
        List<String> command = new ArrayList<>(java);
        command.addAll(List.of(
                "-Dfile.encoding=UTF-8",
                // Or the logging library looks up this machine's name, and waits if DNS is what is broken.
                "-Djboss.qualified.host.name=localhost",
                "-jar",
                installation.built(name, "quarkus-app/quarkus-run.jar").toString()));
        return new LaunchCommand(command, environment.variables(), directory, LaunchCommand.Signal.TERM);
    }

    @Override
    public boolean isReady(long pid) {
        URI health = URI.create("http://" + Ports.LOOPBACK + ":" + environment.port() + "/q/health/ready");
        try {
            var connection = (HttpURLConnection) health.toURL().openConnection(Proxy.NO_PROXY);
            connection.setConnectTimeout(TIMEOUT_MILLIS);
            connection.setReadTimeout(TIMEOUT_MILLIS);
            try {
                return connection.getResponseCode() == HttpURLConnection.HTTP_OK;
            } finally {
                connection.disconnect();
            }
        } catch (IOException notYet) {
            return false;
        }
    }
}
