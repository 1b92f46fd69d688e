package dev.parallax.cli.up;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogFileTest {
    @TempDir
    Path directory;

    @Test
    void givesEachWholeLineOfThisRunOnce() throws IOException {
        Path file = Files.writeString(directory.resolve("a.log"), "yesterday\n");
        var log = new LogFile(file, 1_000);

        Files.writeString(file, "one\ntw", StandardOpenOption.APPEND);
        assertThat(log.newLines()).containsExactly("one");

        Files.writeString(file, "o\n", StandardOpenOption.APPEND);
        assertThat(log.newLines()).containsExactly("two");
        assertThat(log.newLines()).isEmpty();
    }

    @Test
    void setsAFullLogAsideWhileItsWriterKeepsItOpen() throws IOException {
        Path file = Files.createFile(directory.resolve("a.log"));
        var log = new LogFile(file, 10);
        try (OutputStream writer = Files.newOutputStream(file, StandardOpenOption.APPEND)) {
            writer.write("first\n".getBytes(UTF_8));
            assertThat(log.newLines()).containsExactly("first");
            writer.write("second\n".getBytes(UTF_8));
            assertThat(log.newLines()).containsExactly("second");
            writer.write("third\n".getBytes(UTF_8));
            assertThat(log.newLines()).containsExactly("third");
        }

        assertThat(directory.resolve("a.log.1")).hasContent("first\nsecond");
        assertThat(file).hasContent("third");
    }
}
