package dev.parallax.core.config;

import static dev.parallax.core.config.ConfigurationFileTest.WITHOUT_SECRETS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Configurations as they lie on disk: in any encoding, and of any size. */
class SavedFileTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"UTF-8,true", "UTF-8,false", "UTF-16LE,true", "UTF-16BE,true"})
    void readsAFileAsWindowsSavesIt(Charset encoding, boolean marked) throws IOException {
        Path clean = Files.writeString(folder.resolve("clean.yaml"), WITHOUT_SECRETS);
        Path saved = Files.writeString(
                folder.resolve("saved.yaml"),
                (marked ? "\ufeff" : "") + WITHOUT_SECRETS.replace("\n", "\r\n"),
                encoding);

        assertThat(read(saved)).isEqualTo(read(clean));
    }

    @ParameterizedTest
    @CsvSource({"ISO-8859-1", "UTF-16LE", "UTF-16BE"})
    void anEncodingThatNothingAnnouncesIsRefusedWithTheRemedy(Charset encoding) throws IOException {
        Path file = Files.writeString(folder.resolve("p.yaml"), "targets: café.example", encoding);

        assertThatThrownBy(() -> read(file))
                .isInstanceOf(ConfigurationException.class)
                .hasMessage(file + ": the text has bytes that are not UTF-8; save it as UTF-8");
    }

    @Test
    void loadsAHundredThousandTargets() throws IOException {
        Path file = Files.write(
                folder.resolve("many.yaml"),
                Stream.concat(
                                Stream.of("targets:"),
                                IntStream.range(0, 100_000)
                                        .mapToObj(i -> "- {name: n" + i
                                                + ".example, from: [public], expect: [10.0.0.0/8], labels: {team: a}}"))
                        .toList());

        assertThat(read(file).targets()).hasSize(100_000);
    }

    @Test
    void saysWhyAFileCannotBeRead() throws IOException {
        Path huge = Files.write(folder.resolve("huge"), new byte[(32 << 20) + 1]);
        Path binary = Files.write(folder.resolve("binary"), new byte[] {'P', 'K', 3, 4, 0, 0});

        assertThatThrownBy(() -> read(huge)).hasMessage(huge + ": is larger than the limit of 32 MiB");
        assertThatThrownBy(() -> read(binary)).hasMessageContaining("not a text file");
        assertThatThrownBy(() -> read(folder)).hasMessageContaining("is a directory");
        assertThatThrownBy(() -> read(folder.resolve("gone"))).hasMessageEndingWith("gone: no such file");
    }

    private static Configuration read(Path file) {
        return ConfigurationFile.read(file, Purpose.EVERYTHING, Map.of());
    }
}
