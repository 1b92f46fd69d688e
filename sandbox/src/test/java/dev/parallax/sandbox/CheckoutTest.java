package dev.parallax.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckoutTest {
    @TempDir
    Path root;

    @Test
    void findsASourceTreesFilesUnderTarget() throws IOException {
        Path jar = create("cli/target/cli.jar");
        var checkout = new Checkout(root);

        assertThat(checkout.built("cli", "cli.jar")).isEqualTo(jar);
        assertThat(checkout.launcher()).isEqualTo(root.resolve("parallax"));
        assertThatThrownBy(() -> checkout.built("sandbox", "kafka.classpath")).hasMessageContaining("mvn package");
    }

    @Test
    void findsAnArchivesFilesUnderLib() throws IOException {
        create("lib/cli/cli.jar");
        Path list = create("lib/sandbox/kafka.classpath");
        var checkout = new Checkout(root);

        assertThat(checkout.built("sandbox", "kafka.classpath")).isEqualTo(list);
        assertThat(checkout.launcher()).isEqualTo(root.resolve("bin/parallax"));
        assertThatThrownBy(() -> checkout.built("sandbox", "classes")).hasMessageContaining("Unpack the archive");
    }

    private Path create(String file) throws IOException {
        Files.createDirectories(root.resolve(file).getParent());
        return Files.createFile(root.resolve(file));
    }
}
