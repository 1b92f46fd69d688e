package dev.parallax.channels.slack;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MrkdwnTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            Run `dig a && dig *.b` now   | 99 | Run `dig a &amp;&amp; dig *.b` now
            *.a.test and _sip._tcp.test  | 99 | `*.a.test` and `_sip._tcp.test`
            a stray ` tick               | 99 | a stray ' tick
            `a``b`                       | 99 | `a` `b`
            &lt; stays as typed          | 99 | &amp;lt; stays as typed
            Run `dig example.com` now    | 14 | Run `dig exa…`
            a <b>                        | 6  | a …
            exactly                      | 7  | exactly
            """)
    void showsProseAsWritten(String text, int limit, String expected) {
        assertThat(Mrkdwn.prose(text, limit)).isEqualTo(expected);
    }
}
