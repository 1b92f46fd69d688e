package dev.parallax.engine.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.dns.Alias;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordsTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"0|''", "1|1", "2|1 and 2", "6|1, 2, 3, 4, 5 and 6", "7|1, 2, 3, 4, 5 and 2 more"})
    void cutsAListOnlyWhereThatSavesWords(int size, String words) {
        assertThat(Words.some(IntStream.rangeClosed(1, size).boxed().toList())).isEqualTo(words);
    }

    @ParameterizedTest
    @CsvSource({"-5, 0 s", "119, 119 s", "120, 2 min", "900, 15 min", "7200, 2 h", "172800, 48 h", "1209600, 14 days"})
    void roundsADuration(long seconds, String words) {
        assertThat(Words.duration(Duration.ofSeconds(seconds))).isEqualTo(words);
    }

    @Test
    void saysWhatAServerDoes() {
        List<Alias> chain = List.of(new Alias(Name.of("www.example.com"), Name.of("cdn.example.net"), 60));

        assertThat(Words.reply(new Outcome.Answer(chain, List.of(), 60))).isEqualTo("answers CNAME cdn.example.net");
        assertThat(Words.reply(new Outcome.Denial(Outcome.Denial.Kind.NXDOMAIN, chain, null)))
                .isEqualTo("answers CNAME cdn.example.net, then NXDOMAIN");
        assertThat(Words.reply(new Outcome.Failure(Outcome.Failure.NOT_AUTHORITATIVE, null)))
                .isEqualTo("answers without authority");
        assertThat(Words.reply(new Outcome.Silence(Outcome.Silence.Kind.TIMEOUT)))
                .isEqualTo("gives no reply");
    }
}
