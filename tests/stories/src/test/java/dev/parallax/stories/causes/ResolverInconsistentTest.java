package dev.parallax.stories.causes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.simulator.dns.Resolver;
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

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aCacheInFrontHidesTheFlips(boolean rightOneFirst) {
        inside.caching(true)
                .forward(
                        ".",
                        world.resolver(rightOneFirst ? "office" : "other"),
                        world.resolver(rightOneFirst ? "other" : "office"));

        check().findsOnly("resolver-inconsistent", "prod")
                .likely()
                .affects("db.corp.example.com")
                .says(
                        "made-up names below db.corp.example.com",
                        "zone corp.example.com (primary",
                        "zone example.com (primary",
                        "test1.db.corp.example.com");
    }

    @Test
    void cachesThatStillHoldADeletedRecordAreNoSecondView() {
        Resolver old = world.resolver("office");
        old.lookUp("api.example.com", "A");
        inside.forward(".", old, world.resolver("office"));
        zone.remove("api");

        checkWatchingTtls().findsOnly("record-missing", "api.example.com");
    }

    @Test
    void aHostsEntryOnOneUpstreamIsNoOldCache() {
        Resolver first = world.resolver("office");
        first.pin("tool.example.com", "10.1.0.9");
        inside.forward("tool.example.com", first, world.resolver("office")).forward(".", first);
        watch("{name: tool.example.com, from: vpc}");

        checkWatchingTtls()
                .findsOnly("resolver-inconsistent", "prod")
                .critical()
                .affects("tool.example.com");
    }

    @Test
    void freshLabelsAreAskedForOneOfManyHealthySiblings() {
        world.privateZone("lab.example.com", PROD).a("one", "10.0.0.1").a("two", "10.0.0.2");
        unwatch("{name: db.corp.example.com, from: vpc}");
        watch("{name: one.lab.example.com, from: vpc}", "{name: two.lab.example.com, from: vpc}");

        check().isQuiet();
        assertThat(inside.queries())
                .filteredOn(query -> query.name().startsWith("parallax-"))
                .hasSize(16);
    }
}
