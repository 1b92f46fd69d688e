package dev.parallax.stories.causes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.incident.Finding;
import dev.parallax.simulator.dns.Resolver;
import dev.parallax.simulator.dns.Zone;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PrivateZoneShadowsPublicTest extends Story {
    private final Zone outside = world.domain("example.com").a("www", "198.51.100.10");
    private final Zone inside = world.privateZone("example.com", PROD).a("db", "10.0.0.5");

    private Resolver prod;

    @BeforeEach
    void lookFromBothSides() {
        publicVantage();
        prod = vpcVantage("prod", PROD);
    }

    @Test
    void aPrivateTwinHidesAPublicName() {
        aws(outside, inside);
        watch("www.example.com");

        check().findsOnly("private-zone-shadows-public", "example.com")
                .critical()
                .confirmed()
                .scope(inside.id())
                .affects("www.example.com")
                .at("prod")
                .says("(" + inside.id() + ") is attached to " + PROD, "answers 198.51.100.10 for www.example.com A");
    }

    @Test
    void staysQuietWhenTheTwinHasTheNameToo() {
        aws(outside, inside.a("www", "10.0.0.10"));
        watch("www.example.com");

        check().isQuiet();
    }

    @Test
    void staysQuietWhenTheTwinBelongsToAnotherNetwork() {
        aws(outside, inside.detach(PROD).attach(STAGING));
        watch("www.example.com");

        check().isQuiet();
    }

    @Test
    void withoutAProviderTheSoaGivesItAway() {
        watch("www.example.com");

        check().findsOnly("private-zone-shadows-public", "example.com")
                .critical()
                .scope(PROD)
                .at("prod");
    }

    @Test
    void itHidesADelegatedPublicChildToo() {
        aws(outside, inside, world.domain("shop.example.com").a("www", "198.51.100.11"));
        watch("www.shop.example.com");

        check().findsOnly("private-zone-shadows-public", "example.com")
                .critical()
                .scope(inside.id());
    }

    @Test
    void theTwinHasTheNameButNotTheType() {
        aws(outside.set("@", "MX", "10 mail.example.net"), inside);
        watch("{name: example.com, type: MX}");

        check().findsOnly("private-zone-shadows-public", "example.com")
                .critical()
                .says("has no MX record for example.com");
    }

    @Test
    void aNameWatchedOnlyFromInside() {
        aws(outside, inside);
        watch("{name: www.example.com, from: vpc}");

        check().findsOnly("private-zone-shadows-public", "example.com")
                .critical()
                .at("prod");
    }

    @Test
    void itHidesTheTargetOfACnameInAnotherDomain() {
        aws(outside, inside, world.domain("example.net").cname("shop", "www.example.com"));
        watch("shop.example.net");

        check().findsOnly("private-zone-shadows-public", "example.com")
                .affects("shop.example.net")
                .says("answers 198.51.100.10 for www.example.com A");
    }

    @Test
    void twinsInTwoNetworksAreTwoFindings() {
        Zone other = world.privateZone("example.com", STAGING);
        vpcVantage("staging", STAGING);
        aws(outside, inside, other);
        watch("www.example.com");

        assertThat(check().alarmsOf("private-zone-shadows-public", "private-zone-shadows-public")
                        .report()
                        .findings())
                .extracting(Finding::scope)
                .containsExactlyInAnyOrder(inside.id(), other.id());
    }

    @Test
    void aClusterInTheNetworkJoinsTheSameFinding() {
        clusterVantage(world.resolver(PROD), "glibc");
        watch("www.example.com");

        check().findsOnly("private-zone-shadows-public", "example.com")
                .scope(PROD)
                .at("prod", "pods");
    }

    @Test
    void aPreviousHostThatResolversStillAskIsNoPrivateZone() {
        Zone current = world.domain("example.org").a("api", "198.51.100.11");
        world.delegate(world.zone("example.org", strangers()));
        watch("api.example.org");
        check();
        world.delegate(current);

        assertThat(check().report().findings())
                .filteredOn(finding -> finding.subject().endsWith("example.org"))
                .isNotEmpty()
                .allMatch(finding -> finding.cause().equals("negative-cache"));
    }

    @Test
    void anAliasStaysAnAlias() {
        world.domain("example.net").a("lb", "198.51.100.20");
        aws(outside.alias("shop", "lb.example.net"), inside);
        watch("shop.example.com");

        check().findsOnly("private-zone-shadows-public", "example.com")
                .says("\"HostedZoneId\":\"ZALIASEXAMPLE\",\"DNSName\":\"lb.example.net\"")
                .doesNotSay("\"Value\"");
    }

    @Test
    void addressesOfAnUnlistedPublicZoneAreNotCopied() {
        aws(inside);
        watch("www.example.com");

        check().findsOnly("private-zone-shadows-public", "example.com")
                .says("Do not copy the addresses")
                .doesNotSay("change-resource-record-sets");
    }

    @Test
    void aDenialWithoutItsSoa() {
        aws(outside, inside);
        prod.block("www.example.com", Resolver.Block.NXDOMAIN);
        watch("www.example.com");

        check().findsOnly("private-zone-shadows-public", "example.com")
                .confirmed()
                .scope(inside.id())
                .says("The denial carries no SOA");
    }

    @Test
    void withoutAProviderTheApexGivesTheMissingSoa() {
        prod.block("www.example.com", Resolver.Block.NXDOMAIN);
        watch("www.example.com");

        check().findsOnly("private-zone-shadows-public", "example.com").likely().scope(PROD);
    }

    @Test
    void aBlockListIsNotBlamedOnAZoneThatHasTheName() {
        aws(outside, inside.a("www", "10.0.0.10"));
        prod.block("www.example.com", Resolver.Block.NXDOMAIN);
        watch("www.example.com");

        check().findsOnly("resolver-overrides-answer", "www.example.com");
    }

    @Test
    void anInsideAddressOfOneFamilyGetsNoPublicOneOfTheOther() {
        aws(outside.set("www", "AAAA", "2001:db8::10"), inside.a("www", "10.0.0.10"));
        watch("{name: www.example.com, type: AAAA}");

        check().findsOnly("private-zone-shadows-public", "example.com")
                .says("addresses of its own, and none of type AAAA")
                .doesNotSay("change-resource-record-sets");
    }

    @Test
    void aPublicWildcardIsNoRecordToCopy() {
        aws(outside.a("*", "198.51.100.99"), inside);
        watch("{name: dbb.example.com, from: vpc}");

        check().findsOnly("private-zone-shadows-public", "example.com")
                .likely()
                .says("Only a wildcard answers")
                .doesNotSay("change-resource-record-sets");
    }

    @Test
    void anAcmeChallengeIsNotCopied() {
        aws(outside.set("_acme-challenge", "TXT", "token"), inside);
        watch("{name: _acme-challenge.example.com, type: TXT}");

        check().findsOnly("private-zone-shadows-public", "example.com")
                .says("check it with a public resolver")
                .doesNotSay("change-resource-record-sets");
    }
}
