package dev.parallax.stories.causes;

import dev.parallax.engine.text.Words;
import dev.parallax.simulator.dns.Resolver;
import dev.parallax.simulator.dns.Zone;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NegativeCacheTest extends Story {
    private final Zone zone = world.domain("example.com").negativeTtl(Duration.ofMinutes(15));

    @Test
    void aNameWasAskedForJustBeforeItWasMade() {
        publicVantage().lookUp("new.example.com", "A");
        vpcVantage("prod", PROD);
        Instant expiry = clock.instant().plus(Duration.ofMinutes(15));
        clock.advance(Duration.ofMinutes(5));
        zone.a("new", "198.51.100.10");
        watch("new.example.com");

        check().findsOnly("negative-cache", "new.example.com")
                .critical()
                .unscoped()
                .affects("new.example.com")
                .at("public")
                .says("answers NXDOMAIN for new.example.com", "is cached until " + Words.time(expiry));
    }

    @Test
    void staysQuietOnceTheDenialHasExpired() {
        publicVantage().lookUp("new.example.com", "A");
        zone.a("new", "198.51.100.10");
        clock.advance(Duration.ofMinutes(15));
        watch("new.example.com");

        check().isQuiet();
    }

    @Test
    void aDenialInsideIsScopedByItsNetwork() {
        publicVantage();
        vpcVantage("prod", PROD).lookUp("new.example.com", "A");
        zone.a("new", "198.51.100.10");
        watch("new.example.com");

        check().findsOnly("negative-cache", "new.example.com").scope(PROD).at("prod");
    }

    @Test
    void theSubjectIsTheDeniedLinkOfAChain() {
        Zone cdn = world.domain("example.net");
        zone.cname("www", "edge.example.net");
        publicVantage().lookUp("www.example.com", "A");
        cdn.a("edge", "198.51.100.10");
        watch("www.example.com");

        check().findsOnly("negative-cache", "edge.example.net").affects("www.example.com");
    }

    @Test
    void aMissingTypeIsCachedToo() {
        zone.a("www", "198.51.100.10");
        publicVantage().lookUp("www.example.com", "AAAA");
        zone.set("www", "AAAA", "2001:db8::10");
        watch("{name: www.example.com, type: AAAA}");

        check().findsOnly("negative-cache", "www.example.com")
                .says("answers 2001:db8::10 for www.example.com AAAA", "answers NODATA for www.example.com");
    }

    @Test
    void aPrivateZonesDenialIsCachedToo() {
        Zone inside = world.privateZone("corp.example.com", PROD);
        publicVantage();
        vpcVantage("prod", PROD).lookUp("db.corp.example.com", "A");
        aws(zone, inside.a("db", "10.0.0.5"));
        watch("{name: db.corp.example.com, from: vpc}");

        check().findsOnly("negative-cache", "db.corp.example.com").critical().at("prod");
    }

    @Test
    void theParentsDenialOutlivesANewDelegation() {
        publicVantage().lookUp("api.k8s.example.com", "A");
        aws(zone, world.domain("k8s.example.com").a("api", "198.51.100.10"));
        watch("api.k8s.example.com");

        check().findsOnly("negative-cache", "api.k8s.example.com").critical();
    }

    @Test
    void theParentsDenialOutlivesANewDelegationInsideToo() {
        publicVantage();
        vpcVantage("prod", PROD).lookUp("api.k8s.example.com", "A");
        world.domain("k8s.example.com").a("api", "198.51.100.10");
        watch("api.k8s.example.com");

        check().findsOnly("negative-cache", "api.k8s.example.com").at("prod");
    }

    @Test
    void oneOfTwoResolversHoldsTheDenial() {
        Resolver second = world.resolver();
        second.lookUp("new.example.com", "A");
        vantage("name: public, kind: public", world.resolver(), second);
        zone.a("new", "198.51.100.10");
        watch("new.example.com");

        check().findsOnly("negative-cache", "new.example.com")
                .says("resolver " + second.socket() + " answers NXDOMAIN");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void oneOfSeveralCachesBehindAnAddressHoldsTheDenial(boolean oldOneFirst) {
        Resolver old = world.resolver();
        Resolver young = world.resolver();
        old.lookUp("new.example.com", "A");
        publicVantage().caching(false).forward(".", oldOneFirst ? old : young, oldOneFirst ? young : old);
        zone.a("new", "198.51.100.10");
        watch("new.example.com");

        checkWatchingTtls()
                .findsOnly("negative-cache", "new.example.com")
                .critical()
                .confirmed()
                .says("Several caches stand behind");
    }

    @Test
    void oneOfSeveralCachesHoldsAnUnlistedPrivateZonesDenial() {
        Zone inside = world.privateZone("corp.example.com", "office");
        Resolver old = world.resolver("office");
        old.lookUp("db.corp.example.com", "A");
        vpcVantage("prod", PROD).caching(false).forward(".", world.resolver("office"), old);
        inside.a("db", "10.0.0.5");
        watch("db.corp.example.com");

        checkWatchingTtls()
                .findsOnly("negative-cache", "db.corp.example.com")
                .likely()
                .says("If it was just deleted");
    }

    @Test
    void aResolverThatDropsTheSoaFromCachedDenialsIsNoBlockList() {
        publicVantage();
        Resolver resolver = vpcVantage("prod", PROD);
        resolver.dropSoaFromCachedDenials();
        resolver.lookUp("new.example.com", "A");
        zone.a("new", "198.51.100.10");
        watch("new.example.com");

        check().findsOnly("negative-cache", "new.example.com")
                .likely()
                .says(
                        "leave the SOA out",
                        "would end by " + Words.time(clock.instant().plus(Duration.ofMinutes(15))));
    }
}
