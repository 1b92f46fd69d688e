package dev.parallax.stories.causes;

import dev.parallax.engine.text.Words;
import dev.parallax.simulator.dns.Zone;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StaleCacheTest extends ResolverStory {
    @BeforeEach
    void moveAName() {
        zone.ttl(Duration.ofHours(1)).a("shop", "203.0.113.9");
        inside.lookUp("shop.example.com", "A");
        zone.a("shop", "198.51.100.12");
    }

    @Test
    void aResolverStillGivesTheOldAddress() {
        Instant expiry = clock.instant().plus(Duration.ofHours(1));
        clock.advance(Duration.ofMinutes(10));
        watch("{name: shop.example.com, expect: 198.51.100.0/24}");

        check().findsOnly("stale-cache", "shop.example.com")
                .critical()
                .scope(PROD)
                .affects("shop.example.com")
                .at("prod")
                .says(
                        "still gives the older answer, 203.0.113.9",
                        "answers 198.51.100.12 for shop.example.com A",
                        Words.time(expiry));
    }

    @Test
    void staysQuietOnceTheOldAddressHasExpired() {
        clock.advance(Duration.ofHours(1));
        watch("{name: shop.example.com, expect: 198.51.100.0/24}");

        check().isQuiet();
    }

    @Test
    void staysQuietWhenNothingSaysWhichAnswerIsRight() {
        watch("shop.example.com");

        check().isQuiet();
    }

    @Test
    void aCachedCnameLeadsToADeletedTarget() {
        Zone cdn = world.domain("example.net").a("old", "198.51.100.20").a("new", "198.51.100.21");
        zone.cname("img", "old.example.net");
        outside.lookUp("img.example.com", "A");
        zone.cname("img", "new.example.net");
        cdn.remove("old");
        clock.advance(Duration.ofMinutes(5));
        watch("img.example.com");

        check().findsOnly("stale-cache", "img.example.com")
                .critical()
                .unscoped()
                .at("public");
    }

    @Test
    void aTtlThatCountsDownShowsACache() {
        watch("{name: shop.example.com, expect: 198.51.100.0/24}");

        checkWatchingTtls().findsOnly("stale-cache", "shop.example.com").says("Wait until then");
    }
}
