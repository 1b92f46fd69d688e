package dev.parallax.stories.causes;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DomainNotRegisteredTest extends Story {
    @BeforeEach
    void lookFromOutside() {
        publicVantage();
    }

    @Test
    void theRegistryDeniesTheDomain() {
        watch("www.example.com", "example.com");

        check().findsOnly("domain-not-registered", "example.com")
                .critical()
                .unscoped()
                .affects("www.example.com", "example.com")
                .at("public")
                .says(
                        "The com registry does not know example.com",
                        "Public zone com answers NXDOMAIN for example.com A");
    }

    @Test
    void staysQuietOnceItIsRegistered() {
        world.domain("example.com").a("www", "198.51.100.10");
        watch("www.example.com");

        check().isQuiet();
    }

    @Test
    void aHostedZoneDoesNotRegisterADomain() {
        aws(world.zone("example.co.uk").a("www", "198.51.100.10"));
        watch("www.example.co.uk");

        check().findsOnly("domain-not-registered", "example.co.uk").critical();
    }

    @Test
    void aCnameLeadsToADomainThatLapsed() {
        world.domain("example.com").cname("www", "edge.example.net");
        watch("www.example.com");

        check().findsOnly("domain-not-registered", "example.net").critical().affects("www.example.com");
    }
}
