package dev.parallax.stories.causes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.incident.Finding;
import dev.parallax.simulator.dns.Resolver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ResolverOverridesAnswerTest extends ResolverStory {
    @ParameterizedTest
    @EnumSource(Resolver.Block.class)
    void aBlockListHoldsTheName(Resolver.Block how) {
        inside.block("api.example.com", how);

        check().findsOnly("resolver-overrides-answer", "api.example.com")
                .critical()
                .scope(PROD)
                .affects("api.example.com")
                .at("prod")
                .says("resolver " + inside.socket() + " answers ", "answers 198.51.100.11 for api.example.com A");
    }

    @ParameterizedTest
    @CsvSource({"10.0.0.5, true", "100.64.0.5, true", "198.51.100.11, false"})
    void rebindProtectionIsSuspectedForAPrivateAddress(String address, boolean suspected) {
        zone.remove("api").a("api", address);
        inside.block("api.example.com", Resolver.Block.NXDOMAIN);

        assertThat(check().report().findings())
                .singleElement()
                .satisfies(finding -> assertThat(finding.fix().toString().contains("rebind protection"))
                        .isEqualTo(suspected));
    }

    @Test
    void staysQuietWhenItBlocksOtherNames() {
        inside.block("ads.example.com", Resolver.Block.NXDOMAIN);

        check().isQuiet();
    }

    @Test
    void theSubjectIsTheBlockedLinkOfAChain() {
        world.domain("example.net").a("tracker", "198.51.100.12");
        zone.remove("api").cname("api", "tracker.example.net");
        outside.block("example.net", Resolver.Block.NXDOMAIN);

        check().findsOnly("resolver-overrides-answer", "tracker.example.net")
                .unscoped()
                .affects("api.example.com")
                .at("public");
    }

    @Test
    void aZoneThatItselfHoldsTheZeroAddressIsNotOverridden() {
        zone.a("api", "0.0.0.0");

        assertThat(check().report().findings()).extracting(Finding::cause).doesNotContain("resolver-overrides-answer");
    }

    @Test
    void aBlockIsProvedEvenWhereCachedDenialsLoseTheirSoa() {
        inside.dropSoaFromCachedDenials();
        inside.block("api.example.com", Resolver.Block.NXDOMAIN);

        check().findsOnly("resolver-overrides-answer", "api.example.com").confirmed();
    }

    @Test
    void aMissingSoaProvesNothingWhereNoDenialHasOne() {
        unwatch("www.example.com");
        inside.block("example.com", Resolver.Block.NXDOMAIN);

        check().findsOnly("resolver-overrides-answer", "api.example.com")
                .likely()
                .says("also leave it out of a cached denial");
    }

    @Test
    void aLocalEntryIsNoStaleCache() {
        zone.a("shop", "198.51.100.12");
        inside.pin("shop.example.com", "203.0.113.9");
        watch("{name: shop.example.com, expect: 198.51.100.0/24}");

        checkWatchingTtls()
                .findsOnly("resolver-overrides-answer", "shop.example.com")
                .likely()
                .says("waiting will not help", "hosts entry")
                .doesNotSay("Wait until");
    }
}
