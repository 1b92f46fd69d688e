package dev.parallax.stories.causes;

import dev.parallax.simulator.dns.Resolver;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ResolverSlowTest extends Story {
    private final Resolver resolver = publicVantage();

    @BeforeEach
    void slowItDown() {
        world.domain("example.com").a("www", "198.51.100.10");
        resolver.delay(Duration.ofMillis(80));
    }

    @Test
    void itTakesLongerThanTheTargetAllows() {
        watch("{name: www.example.com, max-latency: 50ms}");

        check().findsOnly("resolver-slow", "public")
                .warning()
                .unscoped()
                .affects("www.example.com")
                .at("public")
                .says("resolver " + resolver.socket() + " takes ", "longer than the 50 ms that is allowed");
    }

    @Test
    void staysQuietWithinTheLimit() {
        watch("{name: www.example.com, max-latency: 3s}");

        check().isQuiet();
    }

    @Test
    void staysQuietWithoutALimit() {
        watch("www.example.com");

        check().isQuiet();
    }

    @Test
    void aNameThatCannotBeCachedMayBeSlowByItself() {
        world.domain("example.net").ttl(Duration.ZERO).a("www", "198.51.100.11");
        watch("{name: www.example.net, max-latency: 50ms}");

        check().findsOnly("resolver-slow", "public").likely().says("TTL is 0");
    }
}
