package dev.parallax.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.parallax.e2e.Launcher.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged command line names its libraries one by one, so a forgotten one shows only here. */
class CheckIT {
    private final Scene scene = new Scene();
    private Launcher parallax;
    private Path configuration;

    @BeforeEach
    void configure(@TempDir Path directory) throws IOException {
        parallax = new Launcher(directory);
        configuration = scene.writeConfiguration(directory, Duration.ofSeconds(30), Duration.ofSeconds(5));
    }

    @AfterEach
    void close() {
        scene.close();
    }

    @Test
    void healthyNamesGiveATableAndNoFinding() throws Exception {
        Run run = parallax.run("check", "--config", "parallax.yaml", "--timeout", "2m");

        assertThat(run.err()).isEmpty();
        assertThat(run.out())
                .contains(Scene.NAMES)
                .contains(Scene.ADDRESS, "No fault found in 3 names at 2 vantages.")
                .doesNotContain("Could not see", "\033");
        assertThat(run.status()).isZero();
    }

    @Test
    void aBrokenDelegationIsHeldAgainstWhatRoute53Lists() throws Exception {
        scene.breakDelegation();

        Run run = parallax.run("check", "--config", "parallax.yaml", "--timeout", "2m", "--format", "json");

        assertThat(run.err()).isEmpty();
        JsonNode report = Api.parse(run.out());
        assertThat(report.path("blindSpots")).isEmpty();
        assertThat(report.path("findings")).singleElement().satisfies(finding -> {
            assertThat(finding.path("cause").asText()).isEqualTo("registrar-ns-mismatch");
            assertThat(finding.path("names")).map(JsonNode::asText).isEqualTo(Scene.NAMES);
            assertThat(finding.path("evidence").toString()).contains(scene.zone.id());
        });
        assertThat(run.status()).isEqualTo(1);
    }

    @Test
    void aDeniedProviderIsABlindSpotAndLeavesTheCoarserCause() throws Exception {
        scene.breakDelegation();
        scene.route53.denyAccess(true);

        Run run = parallax.run("check", "--config", "parallax.yaml", "--timeout", "2m", "--format", "json");

        JsonNode report = Api.parse(run.out());
        assertThat(report.path("blindSpots").findValuesAsText("source")).containsExactly("aws");
        assertThat(report.path("findings").findValuesAsText("cause")).containsExactly("lame-delegation");
    }

    @Test
    void validatePrintsTheFileWithoutItsSecrets() throws Exception {
        Run run = parallax.run("validate", "--config", "parallax.yaml");

        assertThat(run.err()).isEmpty();
        assertThat(run.out())
                .contains(Scene.NAMES)
                .doesNotContain(Scene.environment().get("WEBHOOK_SECRET"), scene.slack.url());
        assertThat(run.status()).isZero();
    }

    @Test
    void validateNamesTheLineOfAMistake() throws Exception {
        Files.writeString(
                configuration, Files.readString(configuration).replace(scene.outside.socket(), "192.0.2.333"));

        Run run = parallax.run("validate", "--config", "parallax.yaml");

        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains("parallax.yaml:3:", "192.0.2.333").doesNotContain("Exception");
        assertThat(run.status()).isEqualTo(2);
    }
}
