package dev.parallax.stories.causes;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResolverInconsistentTest extends ResolverStory {
    @BeforeEach
    void watchAPrivateName() {
        world.privateZone("corp.example.com", "office").a("db", "10.1.0.5");
        watch("{name: db.corp.example.com, from: vpc}");
        inside.caching(false);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void onlyOneOfItsUpstreamsKnowsThePrivateZone(boolean rightOneFirst) {
        inside.forward(
                ".",
                world.resolver(rightOneFirst ? "office" : "other"),
                world.resolver(rightOneFirst ? "other" : "office"));

        check().findsOnly("resolver-inconsistent", "prod")
                .critical()
                .unscoped()
                .affects("db.corp.example.com")
                .at("prod")
                .says("resolver " + inside.socket() + " answered 12, and denied 12 with NXDOMAIN");
    }

    @Test
    void staysQuietWhenItsUpstreamsOnlyGiveDifferentAddresses() {
        world.privateZone("corp.example.com", "other").a("db", "10.2.0.5");
        inside.forward(".", world.resolver("office"), world.resolver("other"));

        check().isQuiet();
        assertThat(inside.queries())
                .filteredOn(query -> query.name().equals("db.corp.example.com")
                        && query.type().equals("A"))
                .hasSizeGreaterThanOrEqualTo(12);
    }
}
