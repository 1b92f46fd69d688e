package dev.parallax.core.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.parallax.core.dns.RecordType;
import dev.parallax.core.dns.TypedName;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NamesFileTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void readsAListAsPeopleKeepIt(Charset encoding) throws IOException {
        Path file = Files.writeString(
                folder.resolve("names"),
                "\ufeff# ours\r\n\r\n  B.example  # shop\r\nhttps://a.example/#top\r\n\"b.example\"\r\nbücher.example.",
                encoding);

        assertThat(NamesFile.read(file, RecordType.A))
                .map(TypedName::toString)
                .containsExactly("b.example", "a.example", "xn--bcher-kva.example.");
    }

    @Test
    void namesEachBadLine() throws IOException {
        Path file = Files.writeString(folder.resolve("names"), "a.example\nb.example c.example\n\n192.0.2.1\n");

        assertThatThrownBy(() -> NamesFile.read(file, RecordType.A))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContainingAll(
                        file + ":2: 'b.example c.example' has a space", file + ":4: '192.0.2.1' is an IP address");
    }

    @Test
    void takesAddressesForPtr() throws IOException {
        assertThat(NamesFile.read(Files.writeString(folder.resolve("names"), "192.0.2.1"), RecordType.PTR))
                .map(TypedName::toString)
                .containsExactly("1.2.0.192.in-addr.arpa.");
    }

    @Test
    void takesAHundredThousandNamesAndNoMore() throws IOException {
        List<String> names = IntStream.rangeClosed(0, 100_000)
                .mapToObj(i -> "n" + i + ".example")
                .toList();

        assertThat(NamesFile.read(Files.write(folder.resolve("full"), names.subList(1, names.size())), RecordType.A))
                .hasSize(100_000);
        assertThatThrownBy(() -> NamesFile.read(Files.write(folder.resolve("over"), names), RecordType.A))
                .hasMessageContaining(":100001: more names than the limit");
    }
}
