package dev.parallax.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

class UpIT {
    @Test
    void restartsAKilledServiceAndLeavesNoChildBehind(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path directory)
            throws Exception {
        try (var scene = new Scene();
                var up = new Up(scene.writeConfiguration(directory, Duration.ofSeconds(1), Duration.ofSeconds(5)))) {
            up.awaitReady();
            up.api.awaitHealthyNames();
            Set<ProcessHandle> children =
                    new HashSet<>(up.process().descendants().toList());
            ProcessHandle notifier = service(up, "notifier-service").orElseThrow();

            notifier.destroyForcibly();

            Waiting.patiently("the restart")
                    .untilAsserted(() -> assertThat(up.output())
                            .containsSubsequence(
                                    "notifier-service exited", "restarting it", "notifier-service is ready"));
            assertThat(service(up, "notifier-service").orElseThrow()).isNotEqualTo(notifier);
            scene.zone.remove("api");
            assertThat(scene.webhook.post(0).title()).isEqualTo("incident.opened record-missing");
            children.addAll(up.process().descendants().toList());

            assertThat(up.terminate()).isZero();

            assertThat(up.output()).contains("Stopped");
            // Where nothing reaps orphans, a dead one stays "alive" but has no command.
            Waiting.patiently("every child to end")
                    .untilAsserted(() -> assertThat(children)
                            .noneMatch(child ->
                                    child.isAlive() && child.info().command().isPresent()));
        }
    }

    /** By its module's name, as a user finds it in {@code ps}. */
    private static Optional<ProcessHandle> service(Up up, String module) {
        return up.process()
                .children()
                .filter(child -> child.info().commandLine().orElse("").contains("/" + module + "/"))
                .findFirst();
    }
}
