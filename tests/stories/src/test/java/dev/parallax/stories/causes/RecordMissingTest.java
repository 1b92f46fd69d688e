package dev.parallax.stories.causes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.incident.Confidence;
import dev.parallax.simulator.cloud.Route53StandIn;
import dev.parallax.simulator.dns.Resolver;
import dev.parallax.simulator.dns.Zone;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordMissingTest extends Story {
    private final Zone zone = world.domain("example.com").a("www", "198.51.100.10");

    @BeforeEach
    void lookFromBothSides() {
        publicVantage();
        vpcVantage("prod", PROD);
    }

    @Test
    void theZoneLacksTheName() {
        aws(zone);
        watch("www.example.com", "api.example.com");

        check().findsOnly("record-missing", "api.example.com")
                .critical()
                .confirmed()
                .unscoped()
                .affects("api.example.com")
                .at("public", "prod")
                .says(
                        "answers NXDOMAIN for api.example.com A",
                        "has no A record in hosted zone example.com (" + zone.id() + ")");
    }

    @Test
    void staysQuietWhenAWildcardCoversIt() {
        aws(zone.a("*", "198.51.100.11"));
        watch("api.example.com");

        check().isQuiet();
    }

    @Test
    void theNameLacksTheType() {
        watch("{name: www.example.com, type: AAAA}");

        check().findsOnly("record-missing", "www.example.com").critical().says("www.example.com has no AAAA record");
    }

    @Test
    void aRecordBelowTheNameKeepsTheWildcardFromMatching() {
        aws(zone.a("*", "198.51.100.11").set("_acme-challenge.api", "TXT", "token"));
        watch("api.example.com");

        check().findsOnly("record-missing", "api.example.com")
                .says("A wildcard would match api.example.com, but the record at _acme-challenge.api.example.com");
    }

    @Test
    void aPrivateZoneLacksIt() {
        Zone inside = world.privateZone("corp.example.com", PROD);
        aws(zone, inside);
        watch("{name: db.corp.example.com, from: vpc}");

        check().findsOnly("record-missing", "db.corp.example.com")
                .critical()
                .scope(inside.id())
                .at("prod")
                .says("has no A record in private zone corp.example.com (" + inside.id() + ")");
    }

    @Test
    void anUnlistedPrivateZoneLacksIt() {
        world.privateZone("corp.example.com", PROD);
        watch("{name: db.corp.example.com, from: vpc}");

        check().findsOnly("record-missing", "db.corp.example.com")
                .critical()
                .scope(PROD)
                .says("has no A record in private zone corp.example.com");
    }

    @Test
    void aLameServerBesideItIsAFaultOfItsOwn() {
        zone.servers().get(1).refuse();
        watch("api.example.com");

        CheckOutcome checked = check().alarmsOf("record-missing", "lame-delegation");
        checked.finds("lame-delegation", "example.com").warning();
        checked.finds("record-missing", "api.example.com").critical();
    }

    @Test
    void withTracesBlockedTheResolversDenialStillCounts() {
        watch("api.example.com");
        blockTraces();

        FindingAssert found = check().cannotSee("trace")
                .findsOnly("record-missing", "api.example.com")
                .critical();
        assertThat(found.finding().confidence()).isEqualTo(Confidence.LIKELY);
    }

    @Test
    void itIsFoundInALargeZoneThatTakesSeveralPages() {
        IntStream.range(0, 700).forEach(i -> zone.a("host-" + i, "198.51.100.1"));
        Route53StandIn account = aws(zone.a("*", "198.51.100.11").set("x.zz", "TXT", "last of all"));
        watch("zz.example.com");

        check().findsOnly("record-missing", "zz.example.com")
                .says("the record at x.zz.example.com keeps it from doing so");
        assertThat(account.calls("ListResourceRecordSets")).isGreaterThan(1);
    }

    @Test
    void anOnlineSignersEmptyAnswerDoesNotMakeTheNameExist() {
        sign(zone.denyCompactly(), 20);
        watch("api.example.com");

        check().findsOnly("record-missing", "api.example.com")
                .doesNotSay("although the name exists", "An alias whose target is gone");
    }

    @Test
    void anUnknownValueGetsNoCommand() {
        aws(zone);
        watch("api.example.com");

        check().findsOnly("record-missing", "api.example.com")
                .says("Add the A record of api.example.com")
                .doesNotSay("change-resource-record-sets");
    }

    @Test
    void anExpectedValueIsFilledIn() {
        aws(zone);
        watch("{name: _verify.example.com, type: TXT, expect: token-1}");

        check().findsOnly("record-missing", "_verify.example.com")
                .says("The target expects token-1: `aws route53 change-resource-record-sets");
    }

    @Test
    void aRangeIsNoValue() {
        aws(zone);
        watch("{name: api.example.com, expect: 198.51.100.0/24}");

        check().findsOnly("record-missing", "api.example.com")
                .says("The target expects 198.51.100.0/24.")
                .doesNotSay("change-resource-record-sets");
    }

    @Test
    void theOtherFamilyOfAnAliasIsAnAliasToo() {
        aws(zone.alias("shop", "www.example.com"));
        watch("{name: shop.example.com, type: AAAA}");

        check().findsOnly("record-missing", "shop.example.com")
                .says("although the name exists, with A", "as an alias of www.example.com like its other record");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aWildcardCnameCapturesAnAcmeChallenge(boolean listed) {
        world.privateZone("consul", PROD).a("ingress.service", "10.0.1.5");
        zone.cname("*.k8s", "ingress.service.consul");
        if (listed) {
            aws(zone);
        }
        watch("{name: _acme-challenge.app.k8s.example.com, type: TXT}");

        check().findsOnly("record-missing", "_acme-challenge.app.k8s.example.com")
                .critical()
                .unscoped()
                .at("public", "prod")
                .says(
                        "the wildcard *.k8s.example.com answers for it",
                        "give app.k8s.example.com its own CNAME to ingress.service.consul");
    }

    @Test
    void aChallengeThatWasWrittenSinceIsNotCaptured() {
        zone.cname("*", "www.example.com");
        Resolver behind = vpcVantage("staging", STAGING);
        behind.lookUp("_acme-challenge.example.com", "TXT");
        aws(zone.set("_acme-challenge", "TXT", "token"));
        watch("{name: _acme-challenge.example.com, type: TXT}");

        check().findsOnly("stale-cache", "_acme-challenge.example.com").at("staging");
    }

    @Test
    void aWildcardWithoutTheTypeIsNamed() {
        aws(zone.a("*", "198.51.100.11"));
        watch("{name: _acme-challenge.example.com, type: TXT}");

        check().findsOnly("record-missing", "_acme-challenge.example.com")
                .says("The wildcard *.example.com covers it, and has no TXT record")
                .doesNotSay("although the name exists");
    }
}
