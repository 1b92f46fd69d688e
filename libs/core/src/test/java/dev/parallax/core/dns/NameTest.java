package dev.parallax.core.dns;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class NameTest {
    @Test
    void hasOnePrintedForm() {
        assertThat(Name.of("WWW.Example.com."))
                .isEqualTo(Name.of("www.example.com"))
                .hasToString("www.example.com");
        assertThat(Name.of(".")).isEqualTo(Name.ROOT);
        assertThat(Name.ROOT.absolute()).isEqualTo(".");
    }

    @Test
    void lineageRunsFromTheTopDown() {
        assertThat(Name.of("a.example.com").lineage())
                .map(Name::text)
                .containsExactly("com", "example.com", "a.example.com");
        assertThat(Name.ROOT.lineage()).isEmpty();
    }

    @Property(seed = "53")
    void isWithinExactlyItsLineage(@ForAll("names") Name name, @ForAll("names") Name zone) {
        assertThat(name.isWithin(zone)).isEqualTo(name.lineage().contains(zone));
        assertThat(name.isBelow(Name.ROOT)).isTrue();
    }

    @Property(seed = "53")
    void aSearchCandidateIsBelowItsSuffix(@ForAll("names") Name name, @ForAll("names") Name suffix) {
        assertThat(name.under(suffix).isBelow(suffix)).isTrue();
        assertThat(name.under(Name.ROOT)).isEqualTo(name);
    }

    @Provide
    Arbitrary<Name> names() {
        return Arbitraries.of("a", "b", "ab")
                .list()
                .ofMinSize(1)
                .ofMaxSize(3)
                .map(labels -> Name.of(String.join(".", labels)));
    }
}
