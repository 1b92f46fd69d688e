package dev.parallax.e2e.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeploymentFilesTest {
    @Test
    void theChartGrantsWhatTheClusterRoleDoes() throws IOException {
        JsonNode role = Sources.ofKind("ClusterRole", Sources.documents(Sources.text("deploy/clusterrole.yaml")))
                .get(0);

        assertThat(Sources.yaml(Sources.CHART + "/files/probe-rights.yaml").required("rules"))
                .isEqualTo(role.required("rules"));
    }

    @Test
    void composeMakesSecretsOncePerInstallation(@TempDir Path one, @TempDir Path another) throws Exception {
        List<String> first = secretsAfterStart(one);

        assertThat(first).allMatch(secret -> secret.matches("\\p{XDigit}{48,}"));
        assertThat(secretsAfterStart(one)).isEqualTo(first);
        assertThat(secretsAfterStart(another)).doesNotContainAnyElementsOf(first);
    }

    @Test
    void queriesAreReadForTheirMetricsAndLabels() {
        assertThat(Selector.in("sum by (a) (rate(sent_total{result!=\"ok\"}[5m])) > 0.5 and on (job) ready"))
                .containsExactly(
                        new Selector("sent_total", List.of("result=\"ok\"")), new Selector("ready", List.of()));
    }

    private static List<String> secretsAfterStart(Path volumes) throws IOException, InterruptedException {
        new Compose(volumes, Map.of()).generateSecrets();
        return List.of(
                Files.readString(volumes.resolve("password/database")),
                Files.readString(volumes.resolve("token/write")).strip());
    }
}
