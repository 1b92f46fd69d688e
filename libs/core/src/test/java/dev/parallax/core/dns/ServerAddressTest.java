package dev.parallax.core.dns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ServerAddressTest {
    @ParameterizedTest
    @CsvSource({
        "192.0.2.1:53,192.0.2.1",
        "192.0.2.1:5353,192.0.2.1:5353",
        "2001:DB8:0::1,2001:db8::1",
        "[2001:db8::1]:54,[2001:db8::1]:54"
    })
    void printsThePortOnlyIfUnusual(String text, String printed) {
        assertThat(ServerAddress.parse(text)).hasToString(printed);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "192.168.1.333", "10.1", "localhost", "192.0.2.1:0", "192.0.2.1:65536", "[2001:db8::1"})
    void refusesAnythingElse(String text) {
        assertThatThrownBy(() -> ServerAddress.parse(text)).hasMessageContaining("is not an IP address");
    }

    @Property(seed = "53")
    void readsWhatItPrints(
            @ForAll @Size(16) byte[] bytes, @ForAll boolean v4, @ForAll @IntRange(min = 1, max = 65_535) int port)
            throws IOException {
        ServerAddress server = new ServerAddress(InetAddress.getByAddress(Arrays.copyOf(bytes, v4 ? 4 : 16)), port);

        assertThat(ServerAddress.parse(server.toString())).isEqualTo(server);
    }
}
