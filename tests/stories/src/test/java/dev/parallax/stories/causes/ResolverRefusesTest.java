package dev.parallax.stories.causes;

import dev.parallax.simulator.dns.NameServer;
import dev.parallax.simulator.dns.Resolver;
import org.junit.jupiter.api.Test;

class ResolverRefusesTest extends ResolverStory {
    @Test
    void itsAccessListLeavesTheNetworkOut() {
        inside.refuse();

        check().findsOnly("resolver-refuses", "prod")
                .critical()
                .confirmed()
                .unscoped()
                .affects("www.example.com", "api.example.com")
                .at("prod")
                .says("resolver " + inside.socket() + " answers REFUSED");
    }

    @Test
    void isAWarningWhileTheOtherResolverWorks() {
        vantage("name: office, kind: public", inside, outside);
        inside.refuse();

        check().finds("resolver-refuses", "office").warning();
    }

    @Test
    void isNotBlamedWhenItIsTheNameServersThatRefuse() {
        zone.servers().forEach(NameServer::refuse);

        check().findsOnly("lame-delegation", "example.com");
    }

    @Test
    void aClusterThatForwardsToItSharesTheNetworksFinding() {
        clusterVantage(inside, "glibc");
        inside.refuse();

        check().findsOnly("resolver-refuses", "prod").at("prod", "pods");
    }

    @Test
    void aResolverThatAnswersOtherNamesIsNotToldToOpenItsAccessList() {
        Resolver office = world.resolver();
        office.refuse();
        inside.forward("api.example.com", office).relayRefusals();

        check().findsOnly("resolver-refuses", "prod")
                .affects("api.example.com")
                .says("some names, and answers others")
                .doesNotSay("access-control");
    }
}
