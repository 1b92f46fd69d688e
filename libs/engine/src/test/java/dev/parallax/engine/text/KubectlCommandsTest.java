package dev.parallax.engine.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class KubectlCommandsTest {
    /** One that is made elsewhere lacks its context, and would change whichever cluster is the reader's current one. */
    @Test
    void allAreMadeInOnePlace() throws IOException {
        List<String> makers = new ArrayList<>();
        try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (Files.readString(file).matches("(?s).*(\"kubectl\"|`kubectl ).*")) {
                    makers.add(file.getFileName().toString());
                }
            }
        }

        assertThat(makers).containsExactly("ClusterEvidence.java");
    }
}
