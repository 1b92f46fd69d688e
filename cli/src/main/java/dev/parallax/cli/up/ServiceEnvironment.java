package dev.parallax.cli.up;

import dev.parallax.localfleet.Database;
import dev.parallax.localfleet.process.Ports;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Tells each service where the others are. It uses the environment, since {@code ps} would show a password. */
final class ServiceEnvironment {
    /** Where a service listens, and all the variables it gets. */
    record Environment(int port, Map<String, String> variables) {}

    private final FleetSettings settings;
    private final Database database;
    private final Map<String, String> common;

    /** Services inherit the user's variables, for the cloud credentials and the secrets of the configuration. */
    ServiceEnvironment(FleetSettings settings, String kafka, Database database, Map<String, String> inherited) {
        this.settings = settings;
        this.database = database;
        common = new HashMap<>(inherited);
        common.keySet().removeAll(Set.of("PARALLAX_CONFIG", "PARALLAX_NAMES", "PARALLAX_VANTAGE"));
        Path file = settings.configFile();
        if (file != null) {
            common.put("PARALLAX_CONFIG", file.toAbsolutePath().toString());
        }
        common.put("KAFKA_BOOTSTRAP_SERVERS", kafka);
        common.put("QUARKUS_HTTP_HOST", Ports.LOOPBACK);
        common.put("QUARKUS_LOG_CONSOLE_FORMAT", ServiceLog.FORMAT);
    }

    Environment probe(int port) {
        return listening(port, new HashMap<>(common));
    }

    Environment diagnosis() {
        Map<String, String> variables = withDatabase();
        if (!settings.names().isEmpty()) {
            variables.put("PARALLAX_NAMES", settings.namesVariable());
        }
        return listening(settings.port(), variables);
    }

    Environment notifier(int port) {
        Map<String, String> variables = withDatabase();
        variables.putIfAbsent("PARALLAX_PUBLIC_URL", settings.url());
        return listening(port, variables);
    }

    private Map<String, String> withDatabase() {
        Map<String, String> variables = new HashMap<>(common);
        variables.putAll(database.environment());
        return variables;
    }

    private static Environment listening(int port, Map<String, String> variables) {
        variables.put("QUARKUS_HTTP_PORT", Integer.toString(port));
        return new Environment(port, variables);
    }
}
