package dev.parallax.core.explain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.google.common.io.Resources;
import dev.parallax.core.json.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CluesTest {
    static List<Arguments> lines() throws IOException {
        List<Arguments> cases = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        for (String line : Resources.readLines(Resources.getResource(CluesTest.class, "lines.txt"), UTF_8)) {
            if (line.startsWith("=>")) {
                cases.add(
                        Arguments.of(text.toString().strip(), line.substring(2).strip()));
                text.setLength(0);
            } else if (!line.startsWith("# ")) {
                text.append(line).append('\n');
            }
        }
        return cases;
    }

    @ParameterizedTest
    @MethodSource("lines")
    void readsNamesTypesAndResolvers(String text, String reading) {
        assertThat(reading(text)).as(text).isEqualTo(reading);
    }

    @ParameterizedTest
    @MethodSource("lines")
    void readsTheSameInsideAJsonLog(String text, String reading) {
        assertThat(reading("{\"log\":" + Json.write("\n" + text + "\n") + "}"))
                .as(text)
                .isEqualTo(reading);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            nslookup: can't resolve '(null)'                                      | is harmless
            dial tcp 203.0.113.123:443: i/o timeout                               | placeholder that kops
            User "system:serviceaccount:edge:dns" cannot watch resource "pods" in | system:serviceaccount:edge:dns to watch pods
            plugin/loop: Loop (127.0.0.1:5 -> :53) detected for zone "."          | cluster-dns-misconfigured
            ;; communications error to 192.0.2.53#53: connection refused          | resolver-unreachable
            getaddrinfo: Temporary failure in name resolution                     | no usable reply
            SocketError: getaddrinfo: Name or service not known                   | found no address
            getaddrinfo ENOTFOUND undefined                                       | took "undefined" for its host
            """)
    void aLineWithoutANameIsExplainedAndTheNameAskedFor(String text, String meaning) {
        Clues clues = Clues.in(text);

        assertThat(clues.names()).isEmpty();
        assertThat(clues.notes()).hasSize(2).endsWith(Meanings.ASK_FOR_NAME);
        assertThat(clues.notes().get(0)).contains(meaning);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "unable to access 'https://sesame:sesame.org@db.example.com/a.git/': failed",
                "unable to access 'https://sesame.org@db.example.com/a.git/': failed",
                "cannot reach postgres://app:sesame.org/x#y@sesame@db.example.com:5432/shop",
                "cannot reach https://app:sesame@db.example.com/@sesame/package",
                "Could not resolve host: sesame:sesame@db.example.com",
                "getaddrinfo ENOTFOUND sesame:sesame@db.example.com",
                "app:sesame.org@tcp(db.example.com:3306)/shop: no such host",
                "https://db.example.com/hook?key=sesame.org&mail=a@sesame.org no such host",
                "db.example.com is unknown host? password: sesame.org token='sesame.net'"
            })
    void noPartOfACredentialIsKept(String text) {
        assertThat(reading(text)).isEqualTo("db.example.com A");
        assertThat(Json.write(Clues.in(text))).doesNotContain("sesame");
    }

    @ParameterizedTest
    @CsvSource({"UTF-8,true", "UTF-16LE,true", "UTF-16BE,true", "UTF-16LE,false", "UTF-16BE,false"})
    void readsWhatShellsAndEditorsSave(String encoding, boolean marked) throws IOException {
        String text = (marked ? "\ufeff" : "") + "Server:\t192.0.2.1\r\n\033[1;31mping: unknown host db\033[m\r\n";

        String read = PastedText.read(new ByteArrayInputStream(text.getBytes(Charset.forName(encoding))));

        assertThat(reading(read)).isEqualTo("db A @ 192.0.2.1");
    }

    @Test
    void aNameAloneMayEndLikeAFile() {
        assertThat(reading("get.example.sh")).isEqualTo("get.example.sh A");
    }

    @Test
    void namesPastTheLimitAreCountedAndLeftOut() {
        Clues clues = Clues.in(IntStream.range(0, 130)
                .mapToObj(i -> "getaddrinfo ENOTFOUND n" + i + ".example.com")
                .collect(joining("\n")));

        assertThat(clues.names()).hasSize(100).first().hasToString("n0.example.com A");
        assertThat(clues.notes()).singleElement().asString().contains("130 names", "first 100");
    }

    @Test
    void anEndlessOrEmptyTextIsRefused() {
        InputStream endless = new InputStream() {
            @Override
            public int read() {
                return 'y';
            }

            @Override
            public int read(byte[] bytes, int offset, int length) {
                return length;
            }
        };

        assertThatIllegalArgumentException()
                .isThrownBy(() -> PastedText.read(endless))
                .withMessageContaining("4 MiB");
        assertThatIllegalArgumentException().isThrownBy(() -> Clues.in(" \r\n")).withMessageContaining("empty");
    }

    /** A pattern that went back over such a line from each position would take hours, or overflow the stack. */
    @ParameterizedTest
    @ValueSource(strings = {"a", "a.", "\\", "a:@", "://", "lookup ", "1:", "password=\"", "see http://a "})
    @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aLongRepetitionIsReadToItsEnd(String unit) {
        String text = unit.repeat(200_000 / unit.length()) + "\ngetaddrinfo ENOTFOUND db.example.com";

        assertThat(reading(text)).isEqualTo("db.example.com A");
    }

    private static String reading(String text) {
        Clues clues = Clues.in(text);
        String names = clues.names().stream().map(Object::toString).collect(joining(", "));
        String resolvers = clues.resolvers().stream().map(Object::toString).collect(joining(", "));
        return (resolvers.isEmpty() ? names : names + " @ " + resolvers).strip();
    }

    @Test
    void anAccentedNameStaysWholeOrIsLeftOut() throws IOException {
        String text = "curl: (6) Could not resolve host: bücher.example";
        String longer = text + "\ncurl: (6) Could not resolve host: shop.example";

        assertThat(reading(PastedText.read(new ByteArrayInputStream(text.getBytes(UTF_8)))))
                .isEqualTo("xn--bcher-kva.example A");
        assertThat(reading(PastedText.read(new ByteArrayInputStream(longer.getBytes(StandardCharsets.ISO_8859_1)))))
                .isEqualTo("shop.example A");
    }
}
