package dev.parallax.core.dns;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SuffixesTest {
    @ParameterizedTest
    @CsvSource({
        "www.example.com,example.com",
        "_dmarc.a.example.co.uk,example.co.uk",
        "co.uk,co.uk",
        "a.b.github.io,github.io",
        "db.corp.internal,corp.internal"
    })
    void findsTheRegisteredDomain(String name, String registered) {
        assertThat(Suffixes.registeredDomain(Name.of(name))).hasToString(registered);
    }

    @ParameterizedTest
    @CsvSource({
        "orders,true,true",
        "a.svc.cluster.local,true,true",
        "host.k3d.internal,true,true",
        "db.internal,false,true",
        "mycluster.local,false,true",
        "internal.example.com,false,false"
    })
    void knowsWhoCanKnowAName(String name, boolean clusterOnly, boolean insideOnly) {
        assertThat(Suffixes.isClusterOnly(Name.of(name))).isEqualTo(clusterOnly);
        assertThat(Suffixes.isInsideOnly(Name.of(name))).isEqualTo(insideOnly);
    }
}
