package dev.parallax.stories.causes;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

    @ParameterizedTest
    @ValueSource(
            strings = {
                "db.service.consul",
                "nas.lan",
                "api.shop.svc",
                "orders.payments",
                "www.example.cmo",
                "printer.home.arpa"
            })
    void aNameThatCannotBeRegisteredIsJustMissing(String name) {
        vpcVantage("prod", PROD);
        watch("{name: " + name + ", from: prod}", name);

        check().findsOnly("record-missing", name).doesNotSay("register", "renew");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "db.service.consul",
                "nas.lan",
                "db.corp.internal",
                "api.shop.svc.cluster.local",
                "api.shop.svc.fleet.net",
                "orders.payments"
            })
    void aCnameToSuchANameDangles(String target) {
        world.domain("example.com").cname("www", target);
        watch("www.example.com");

        check().findsOnly("dangling-alias", target).doesNotSay("register", "renew");
    }

    @Test
    void aMistypedTopLevelDomainIsNamed() {
        watch("www.example.cmo");

        check().findsOnly("record-missing", "www.example.cmo").critical().says("there is no top-level domain cmo");
    }

    @Test
    void aNamespaceMayHaveTheNameOfATopLevelDomain() {
        world.registry("dev");
        clusterVantage(world.resolver(PROD), "glibc", POD_SEARCH, "options ndots:5");
        watch("{name: orders.dev, from: pods}");

        check().findsOnly("record-missing", "orders.dev").doesNotSay("register ", "renew");
    }

    @Test
    void aNameThatIsExpectedOnlyInsideMayBeAPrivateZones() {
        vpcVantage("prod", PROD);
        watch("{name: db.example.net, from: prod}");

        check().findsOnly("domain-not-registered", "example.net").likely().says("meant to be a private zone");
    }
}
