package dev.parallax.cli.up;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The demo deletes its history at each start, so it must never share a directory. */
class DataDirectoryTest {
    @TempDir
    Path home;

    @Test
    void theDemoAndARealFleetCanBeGivenTheSameDirectory() throws IOException {
        Path given = home.resolve("data");

        try (var demo = DataDirectory.lockForDemo(given);
                var real = DataDirectory.lock(given)) {
            assertThat(demo.path()).isEqualTo(real.path().resolve("demo"));
        }
        assertThat(given.resolve(".gitignore")).hasContent("*");
    }

    @Test
    void theDemoTakesItsOwnDirectoryAgain() throws IOException {
        DataDirectory.lockForDemo(home).close();
        Files.createDirectory(home.resolve("demo/postgres"));

        try (var again = DataDirectory.lockForDemo(home)) {
            assertThat(again.path()).isEqualTo(home.toRealPath().resolve("demo"));
        }
    }

    @Test
    void theDemoRefusesADirectoryOfThatNameThatHoldsSomethingElse() throws IOException {
        Path theirs = home.resolve("demo");
        Files.createDirectories(theirs.resolve("postgres"));

        assertThatThrownBy(() -> DataDirectory.lockForDemo(home)).hasMessageContaining("not the demo's");
        assertThat(theirs.toFile().list()).containsExactly("postgres");
    }

    @Test
    void aRealFleetRefusesTheDemosDirectory() throws IOException {
        DataDirectory.lockForDemo(home).close();

        assertThatThrownBy(() -> DataDirectory.lock(home.resolve("demo")))
                .hasMessageContaining("belongs to `parallax demo`");
    }
}
