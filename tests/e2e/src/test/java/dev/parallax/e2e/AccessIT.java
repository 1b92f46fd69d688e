package dev.parallax.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.localfleet.process.ChildProcess;
import dev.parallax.localfleet.process.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AccessIT {
    /** Neither Kafka nor PostgreSQL is there, and the service would wait for both without end. */
    @Test
    void aWideAddressWithoutTokensIsRefusedBeforeAnyWait(@TempDir Path directory) throws IOException {
        Map<String, String> environment = Scene.environment();
        environment.putAll(Map.of(
                "QUARKUS_HTTP_HOST", "0.0.0.0",
                "KAFKA_BOOTSTRAP_SERVERS", Ports.LOOPBACK + ":" + Ports.free(),
                "QUARKUS_DATASOURCE_JDBC_URL", "jdbc:postgresql://" + Ports.LOOPBACK + ":" + Ports.free() + "/none"));
        Path log = directory.resolve("diagnosis.log");
        ChildProcess service = ChildProcess.start(
                new Packaged("diagnosis-service", Ports.free(), List.of(), environment, directory).prepare(), log);
        try {
            Waiting.patiently("the refusal").until(() -> !service.handle().isAlive());
            assertThat(service.awaitExit()).isNotZero();
        } finally {
            service.stop();
        }

        assertThat(Files.readString(log))
                .contains("Refusing to listen on 0.0.0.0", "PARALLAX_WRITE_TOKENS", "QUARKUS_OIDC_AUTH_SERVER_URL")
                .doesNotContain("\tat ");
    }
}
