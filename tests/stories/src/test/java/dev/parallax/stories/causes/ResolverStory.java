package dev.parallax.stories.causes;

import dev.parallax.simulator.dns.Resolver;
import dev.parallax.simulator.dns.Zone;

/** Two sound names, seen well from outside, and a network's resolver to break. */
abstract class ResolverStory extends Story {
    protected final Zone zone =
            world.domain("example.com").a("www", "198.51.100.10").a("api", "198.51.100.11");
    protected final Resolver outside = publicVantage();
    protected final Resolver inside = vpcVantage("prod", PROD);

    ResolverStory() {
        watch("www.example.com", "api.example.com");
    }
}
