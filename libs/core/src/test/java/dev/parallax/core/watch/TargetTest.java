package dev.parallax.core.watch;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.dns.ResolvConf;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TargetTest {
    private static final List<Vantage> VANTAGES = List.of(
            vantage("edge", Vantage.Kind.PUBLIC, Map.of(), false),
            vantage("office", Vantage.Kind.VPC, Map.of("env", "test"), false),
            vantage("prod", Vantage.Kind.CLUSTER, Map.of("env", "prod"), false),
            vantage("local", Vantage.Kind.PUBLIC, Map.of(), true));

    @ParameterizedTest
    @CsvSource({
        "www.example.com,'',edge office prod local",
        "db.internal,'',office prod local",
        "orders,'',prod local",
        "a.svc.cluster.local,'',prod local",
        "www.example.com,vpc,office",
        "www.example.com,env=prod edge,edge prod",
        "db.internal,public,edge local",
        "www.example.com,team=prod,''"
    })
    void isExpectedWhereFromOrElseItsSuffixSays(String name, String from, String expected) {
        Target target = new Target(
                Name.of(name),
                RecordType.A,
                false,
                Splitter.on(' ').omitEmptyStrings().splitToList(from),
                Expectation.ANYTHING,
                null,
                Duration.ofSeconds(30),
                null,
                Map.of());

        assertThat(VANTAGES.stream()
                        .filter(target::isExpectedAt)
                        .map(Vantage::name)
                        .collect(joining(" ")))
                .isEqualTo(expected);
    }

    private static Vantage vantage(String name, Vantage.Kind kind, Map<String, String> labels, boolean standalone) {
        return new Vantage(name, kind, null, labels, ResolvConf.of(List.of()), List.of(), standalone);
    }
}
