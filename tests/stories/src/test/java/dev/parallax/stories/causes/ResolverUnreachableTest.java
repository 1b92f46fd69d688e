package dev.parallax.stories.causes;

import dev.parallax.simulator.dns.Resolver;
import dev.parallax.simulator.dns.Zone;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ResolverUnreachableTest extends Story {
    private final Zone zone =
            world.domain("example.com").a("www", "198.51.100.10").a("api", "198.51.100.11");

    @BeforeEach
    void watchTwoNames() {
        publicVantage();
        watch("www.example.com", "api.example.com");
        impatient();
    }

    @Test
    void aNetworksOnlyResolverIsDown() {
        Resolver resolver = vpcVantage("prod", PROD);
        resolver.stopReplying();

        check().findsOnly("resolver-unreachable", "prod")
                .critical()
                .confirmed()
                .unscoped()
                .affects("www.example.com", "api.example.com")
                .at("prod")
                .says("resolver " + resolver.socket() + " answers nothing");
    }

    @Test
    void staysQuietWhenOnePacketIsLost() {
        vpcVantage("prod", PROD).dropNext(1);

        check().isQuiet();
    }

    @Test
    void isAWarningWhileTheOtherResolverWorks() {
        Resolver first = world.resolver(PROD);
        vantage("name: prod, kind: vpc, network: " + PROD, first, world.resolver(PROD));
        first.stopReplying();

        check().findsOnly("resolver-unreachable", "prod")
                .warning()
                .says("resolver " + first.socket() + " answers nothing, so lookups wait");
    }

    @Test
    void aClusterThatForwardsToItSharesTheNetworksFinding() {
        Resolver resolver = vpcVantage("prod", PROD);
        clusterVantage(resolver, "glibc");
        resolver.stopReplying();

        check().findsOnly("resolver-unreachable", "prod").critical().at("prod", "pods");
    }

    @Test
    void aNameThatIsMissingAnywayKeepsItsOwnFinding() {
        vpcVantage("prod", PROD).stopReplying();
        zone.remove("api");

        check().alarmsOf("resolver-unreachable", "record-missing")
                .finds("record-missing", "api.example.com")
                .at("public");
    }

    @Test
    void aDeadSecondResolverMakesNoLookupWait() {
        Resolver second = world.resolver(PROD);
        vantage("name: prod, kind: vpc, network: " + PROD, world.resolver(PROD), second);
        second.stopReplying();

        check().findsOnly("resolver-unreachable", "prod")
                .warning()
                .says("so lookups depend on")
                .doesNotSay("lookups wait");
    }

    @Test
    void noDnsObjectIsGuessedForAClusterThatCannotBeRead() {
        clusterVantage(world.resolver(PROD), "glibc").stopReplying();

        check().findsOnly("resolver-unreachable", "pods").critical().doesNotSay("kubectl");
    }
}
