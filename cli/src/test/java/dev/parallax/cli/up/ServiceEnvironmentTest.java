package dev.parallax.cli.up;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.dns.TypedName;
import dev.parallax.localfleet.Database;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ServiceEnvironmentTest {
    private static final Database DATABASE =
            new Database("jdbc:postgresql://127.0.0.1:1/postgres", "parallax", "secret");

    @Test
    void passesTheUsersCredentialsOnButNotTheSettingsOfAnotherFleet() {
        Map<String, String> shell = Map.of(
                "AWS_PROFILE", "prod",
                "PARALLAX_VANTAGE", "prod-vpc",
                "KAFKA_BOOTSTRAP_SERVERS", "kafka.example.com:9092",
                "QUARKUS_HTTP_HOST", "0.0.0.0");

        var wiring = new ServiceEnvironment(new FleetSettings(null, List.of(), 8080), "127.0.0.1:2", DATABASE, shell);

        assertThat(wiring.probe(3).variables())
                .containsEntry("AWS_PROFILE", "prod")
                .containsEntry("KAFKA_BOOTSTRAP_SERVERS", "127.0.0.1:2")
                .containsEntry("QUARKUS_HTTP_HOST", "127.0.0.1")
                .doesNotContainKey("PARALLAX_VANTAGE")
                .doesNotContainValue("secret");
    }

    @Test
    void namesKeepTheirFinalDotAndLoseTheRestOfAUrl() {
        List<TypedName> names =
                List.of(TypedName.parse("db.example.com."), TypedName.parse("https://www.example.com/a,b"));

        var wiring = new ServiceEnvironment(new FleetSettings(null, names, 8080), "127.0.0.1:2", DATABASE, Map.of());

        assertThat(wiring.diagnosis().variables()).containsEntry("PARALLAX_NAMES", "db.example.com.,www.example.com");
    }
}
