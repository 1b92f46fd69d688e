package dev.parallax.core.watch;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.parallax.core.dns.Alias;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.RecordType;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpectationTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            A     | 10.0.0.0/16;192.0.2.1     | 10.0.1.1;192.0.2.1             | true
            A     | 10.0.0.0/16;192.0.2.1     | 10.0.1.1                       | true
            A     | 10.0.0.0/16               | 10.0.1.1;192.0.2.66            | false
            AAAA  | 2001:DB8:0::1             | 2001:db8::1                    | true
            CNAME | Edge.example.             | edge.example                   | true
            NS    | ns1.example               | ns1.example;ns2.example        | false
            MX    | mail.example              | 10 mail.example                | true
            MX    | 20 mail.example           | 10 mail.example                | false
            SRV   | host.example              | 10 5 443 host.example          | true
            SOA   | ns.example                | ns.example h.example 1 2 3 4 5 | true
            SOA   | h.example                 | ns.example h.example 1 2 3 4 5 | false
            CAA   | 0 issue ca.example        | 0 issue "ca.example"           | true
            TXT   | v=spf1 -all               | other;v=spf1 -all              | true
            TXT   | v=spf1                    | v=spf1 -all                    | false
            """)
    void judgesValuesByTheirType(RecordType type, String entries, String values, boolean accepted) {
        Outcome answer = new Outcome.Answer(List.of(), Splitter.on(';').splitToList(values), 60);

        assertThat(Expectation.of(Splitter.on(';').splitToList(entries)).accepts(type, answer))
                .isEqualTo(accepted);
        assertThat(Expectation.ANYTHING.accepts(type, answer)).isTrue();
    }

    @Test
    void aNameInTheChainVouchesForAnyAddress() {
        Outcome answer = new Outcome.Answer(
                List.of(new Alias(Name.of("www.example.com"), Name.of("edge.cdn.example"), 60)),
                List.of("192.0.2.66"),
                60);

        assertThat(Expectation.of(List.of("edge.cdn.example")).accepts(RecordType.A, answer))
                .isTrue();
        assertThat(Expectation.of(List.of("cdn.example")).accepts(RecordType.A, answer))
                .isFalse();
    }
}
