package dev.parallax.stories.causes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.simulator.dns.Resolver;
import dev.parallax.simulator.dns.Zone;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What only Route 53's listing can explain: aliases, routing policies and its private zones. */
class Route53RecordsTest extends CloudStory {
    private final Zone amazon = world.domain("amazonaws.com");
    private final Zone zone = world.domain("example.com");
    private Resolver prod;

    @BeforeEach
    void lookFromBothSides() {
        publicVantage();
        prod = vpcVantage("prod", PROD);
        account.vpc(PROD, true, true);
    }

    @Test
    void anAliasOutlivesItsLoadBalancer() {
        inAccount(zone.alias("shop", "dualstack." + BALANCER).alias("www", "shop.example.com"));
        watch("shop.example.com", "www.example.com");

        check().findsOnly("dangling-alias", BALANCER)
                .critical()
                .confirmed()
                .affects("shop.example.com", "www.example.com")
                .says("(" + zone.id() + ") has shop.example.com A as an alias of");
    }

    @Test
    void staysQuietWhileTheTargetResolves() {
        amazon.a(BALANCER + ".", "198.51.100.20");
        inAccount(zone.alias("shop", BALANCER));
        watch("shop.example.com");

        check().isQuiet();
    }

    @Test
    void aliasesAndCnamesToAProvisioningLoadBalancerAreANote() {
        inAccount(zone.alias("shop", BALANCER).cname("www", BALANCER));
        account.loadBalancer(BALANCER, "application", "provisioning", ago(MINUTE));
        watch("shop.example.com", "www.example.com");

        check().findsOnly("dangling-alias", BALANCER).info().affects("shop.example.com", "www.example.com");
    }

    @Test
    void aLoadBalancersNameWithoutAnyAddressDangles() {
        amazon.set(BALANCER + ".", "TXT", "there");
        inAccount(zone.alias("shop", BALANCER));
        watch("shop.example.com");

        check().findsOnly("dangling-alias", BALANCER).confirmed().says("which has no address");
    }

    @Test
    void aTargetWithIpv6AloneDoesNotDangle() {
        amazon.set(BALANCER + ".", "AAAA", "2001:db8::1");
        inAccount(zone.alias("shop", BALANCER));
        watch("shop.example.com");

        check().findsOnly("record-missing", "shop.example.com").says("is an alias of " + BALANCER);
    }

    @Test
    void aPrivateAliasDanglesTooAndIsNoNegativeCache() {
        inAccount(world.privateZone("corp.example.com", PROD).alias("api", BALANCER));
        watch("{name: api.corp.example.com, from: vpc}");

        check().findsOnly("dangling-alias", BALANCER).at("prod");
        assertThat(namesSeenByNameServers()).doesNotContain("api.corp.example.com");
    }

    @Test
    void locationsWithoutADefaultLeaveOthersEmptyHanded() {
        zone.set("shop", "TXT", "there");
        inAccount(zone.copy().a("shop", "198.51.100.10"));
        account.routeByCountry("DE");
        watch("shop.example.com");

        check().findsOnly("record-missing", "shop.example.com")
                .says("location DE")
                .fixLists(List.of("default location"));
    }

    @Test
    void aPrivateZonesOwnDenialIsCached() {
        Zone inside = world.privateZone("corp.example.com", PROD);
        prod.lookUp("db.corp.example.com", "A");
        inAccount(inside.a("db", "10.0.0.5"));
        watch("{name: db.corp.example.com, from: vpc}");

        check().findsOnly("negative-cache", "db.corp.example.com")
                .confirmed()
                .scope(PROD)
                .says("(" + inside.id() + ") has db.corp.example.com A 10.0.0.5");
    }
}
