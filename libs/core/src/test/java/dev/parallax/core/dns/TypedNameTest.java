package dev.parallax.core.dns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypedNameTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            WWW.Example.COM                          | www.example.com
            www.example.com.                         | www.example.com.
            www.example.com:443                      | www.example.com
            https://me:pw@www.example.com:8443/a@b?c | www.example.com
            https://www.example.com?q=1              | www.example.com
            jdbc:postgresql://db.example:5432/shop   | db.example
            ~ "www.example.com" ~                    | www.example.com
            “www.example.com”                        | www.example.com
            Bücher.example                           | xn--bcher-kva.example
            _sip._tcp.bücher.example。               | _sip._tcp.xn--bcher-kva.example.
            *.example.com                            | *.example.com
            orders                                   | orders
            """)
    void findsTheName(String typed, String expected) {
        assertThat(TypedName.parse(typed)).hasToString(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ~~                      | is empty
            https:///path           | is empty
            192.0.2.1               | is an IP address
            2001:db8::1             | is an IP address
            http://[2001:db8::1]:80 | is an IP address
            192.168.1.333           | neither a name nor a valid IP address
            a..example              | empty label
            .example.com            | empty label
            .                       | empty label
            a.example,b.example     | has ',' in it
            a.*.example             | has '*' in it
            me@example.com          | has '@' in it
            a.example:http          | has ':' in it
            straße.example          | two ASCII forms
            """)
    void saysWhatIsWrong(String typed, String expected) {
        assertThatThrownBy(() -> TypedName.parse(typed))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(expected);
    }

    @Test
    void knowsTheLimitsOfDns() {
        String longest = ("a".repeat(63) + ".").repeat(3) + "a".repeat(61);

        assertThat(TypedName.parse(longest + ".").name().text()).hasSize(253);
        assertThatThrownBy(() -> TypedName.parse(longest + "a")).hasMessageContaining("at most 253");
        assertThatThrownBy(() -> TypedName.parse("a".repeat(64) + ".example")).hasMessageContaining("at most 63");
    }

    @Test
    void anAddressStandsForItsReverseName() {
        assertThat(TypedName.parse("192.0.2.1", RecordType.PTR)).hasToString("1.2.0.192.in-addr.arpa.");
        assertThat(TypedName.parse("2001:db8::1f", RecordType.PTR))
                .hasToString("f.1." + "0.".repeat(22) + "8.b.d.0.1.0.0.2.ip6.arpa.");
    }

    @Property(seed = "53", tries = 5000)
    void anyTextGivesAStableNameOrARemedy(
            @ForAll
                    @StringLength(max = 8)
                    @Chars({'a', 'B', '1', '.', ':', '/', '*', '[', ']', '@', '%', ' ', 'ü', '。'})
                    String text) {
        TypedName parsed;
        try {
            parsed = TypedName.parse(text);
        } catch (IllegalArgumentException e) {
            assertThat(e).hasMessageContaining("; ");
            return;
        }
        assertThat(TypedName.parse(parsed.toString())).isEqualTo(parsed);
    }
}
