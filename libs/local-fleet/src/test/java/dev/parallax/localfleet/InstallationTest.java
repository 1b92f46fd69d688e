package dev.parallax.localfleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InstallationTest {
    @TempDir
    Path root;

    @Test
    void findsASourceTreesFilesUnderTarget() throws IOException {
        Path jar = create("cli/target/cli.jar");
        var installation = new Installation(root);

        assertThat(installation.built("cli", "cli.jar")).isEqualTo(jar);
        assertThat(installation.launcher()).isEqualTo(root.resolve("parallax"));
        assertThatThrownBy(() -> installation.built(Installation.LOCAL_FLEET, "kafka.classpath"))
                .hasMessageContaining("mvn package");
    }

    @Test
    void findsAnArchivesFilesUnderLib() throws IOException {
        create("lib/cli/cli.jar");
        Path list = create("lib/local-fleet/kafka.classpath");
        var installation = new Installation(root);

        assertThat(installation.built(Installation.LOCAL_FLEET, "kafka.classpath"))
                .isEqualTo(list);
        assertThat(installation.launcher()).isEqualTo(root.resolve("bin/parallax"));
        assertThatThrownBy(() -> installation.built(Installation.LOCAL_FLEET, "classes"))
                .hasMessageContaining("Unpack the archive");
    }

    private Path create(String file) throws IOException {
        Files.createDirectories(root.resolve(file).getParent());
        return Files.createFile(root.resolve(file));
    }
}
