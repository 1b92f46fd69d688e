package dev.parallax.e2e.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.parallax.e2e.Api;
import dev.parallax.e2e.Processes;
import dev.parallax.e2e.Scene;
import dev.parallax.e2e.Waiting;
import dev.parallax.localfleet.Database;
import dev.parallax.localfleet.Installation;
import dev.parallax.localfleet.process.ChildProcess;
import dev.parallax.localfleet.process.LaunchCommand;
import dev.parallax.localfleet.process.Ports;
import dev.parallax.localfleet.process.Server;
import dev.parallax.testing.servers.Broker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs programs with their own commands and variables, except that each listens on a free port of loopback, finds Kafka
 * and PostgreSQL there, has dummy cloud credentials, and uses this JDK's java.
 */
final class Deployed implements AutoCloseable {
    private record Running(String name, Api api, LaunchCommand prepare) implements Server {
        @Override
        public boolean isReady(long pid) {
            return api.isReady();
        }
    }

    private final Map<Running, ChildProcess> children = new LinkedHashMap<>();
    private final Path logs;
    private final Map<String, String> servers;

    Deployed(Path logs, Broker kafka, Database database) {
        this.logs = logs;
        servers = Map.of(
                "KAFKA_BOOTSTRAP_SERVERS", kafka.bootstrapServers(),
                "QUARKUS_DATASOURCE_JDBC_URL", database.jdbcUrl(),
                "QUARKUS_DATASOURCE_USERNAME", database.user());
    }

    Api start(String name, Program program) throws IOException {
        Api api = new Api(Ports.free());
        Map<String, String> environment = new HashMap<>(program.environment());
        // Only where the program has them, so that one that the deployment forgot stays missing.
        servers.forEach(environment::replace);
        environment.putAll(Maps.filterKeys(Scene.environment(), variable -> variable.matches("AWS_.*|NO_GCE_CHECK")));
        environment.put("QUARKUS_HTTP_HOST", Ports.LOOPBACK);
        environment.put("QUARKUS_HTTP_PORT", Integer.toString(api.port()));
        List<String> command = new ArrayList<>(program.command());
        assertThat(command.set(
                        0,
                        Path.of(System.getProperty("java.home"), "bin", "java").toString()))
                .endsWith("java");
        LaunchCommand launch = new LaunchCommand(
                command,
                environment,
                Installation.current().built(program.module(), "quarkus-app"),
                LaunchCommand.Signal.TERM);
        children.put(new Running(name, api, launch), ChildProcess.start(launch, logs.resolve(name + ".log")));
        return api;
    }

    void awaitReady() {
        children.forEach((running, child) -> child.awaitReady(running, Waiting.PATIENCE));
    }

    /** What Prometheus would get from all of them. */
    String metrics(String token) throws IOException, InterruptedException {
        StringBuilder all = new StringBuilder();
        for (Running running : children.keySet()) {
            all.append(running.api().withToken(token).metrics().text());
        }
        return all.toString();
    }

    @Override
    public void close() {
        Processes.stop(children.values());
    }
}
