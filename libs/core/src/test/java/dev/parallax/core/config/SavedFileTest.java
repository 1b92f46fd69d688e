package dev.parallax.core.config;

import static dev.parallax.core.config.ConfigurationFileTest.WITHOUT_SECRETS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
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

    @Test
    void aLegacyEncodingIsHarmlessOnlyInComments() throws IOException {
        Path file =
                Files.writeString(folder.resolve("p.yaml"), "# café\ntargets: a.example", StandardCharsets.ISO_8859_1);
        assertThat(read(file).targets()).hasSize(1);

        Files.writeString(file, "targets: café.example", StandardCharsets.ISO_8859_1);
        assertThatThrownBy(() -> read(file)).hasMessageContaining(":1: targets: has bytes that are not UTF-8");
    }

    @ParameterizedTest
    @CsvSource({"UTF-16LE", "UTF-16BE"})
    void utf16WithoutItsMarkIsRefusedWithTheRemedy(Charset encoding) throws IOException {
        Path file = Files.writeString(folder.resolve("p.yaml"), "targets: a.example", encoding);

        assertThatThrownBy(() -> read(file)).hasMessageEndingWith("save it as plain text in UTF-8");
    }
}
