package dev.parallax.stories.causes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.incident.Finding;
import dev.parallax.simulator.dns.Resolver;
import dev.parallax.simulator.dns.Zone;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PrivateZoneNotAttachedTest extends Story {
    private final Zone outside = world.domain("example.com");
    private final Zone inside = world.privateZone("corp.example.com", PROD).a("db", "10.0.0.5");
    private Resolver staging;

    @BeforeEach
    void lookFromTwoNetworks() {
        publicVantage();
        vpcVantage("prod", PROD);
        staging = vpcVantage("staging", STAGING);
        watch("{name: db.corp.example.com, from: vpc}");
    }

    @Test
    void aNewNetworkWasNeverAssociated() {
        aws(outside, inside);

        check().findsOnly("private-zone-not-attached", "corp.example.com")
                .critical()
                .confirmed()
                .scope(inside.id())
                .affects("db.corp.example.com")
                .at("staging")
                .says("is attached to " + PROD)
                .fixLists(List.of("associate-vpc-with-hosted-zone", inside.id(), STAGING));
    }

    @Test
    void staysQuietOnceBothAreAssociated() {
        aws(outside, inside.attach(STAGING));

        check().isQuiet();
    }

    @Test
    void staysQuietWhenTheOtherNetworkForwardsToTheAttachedOne() {
        aws(outside, inside);
        staging.forward("corp.example.com", world.resolver(PROD));

        check().isQuiet();
    }

    @Test
    void twoNetworksThatLackItShareOneFinding() {
        aws(outside, inside.detach(PROD).attach("vpc-00000001"));

        check().findsOnly("private-zone-not-attached", "corp.example.com")
                .critical()
                .at("prod", "staging")
                .fixLists(List.of(PROD, STAGING));
    }

    @Test
    void withoutAProviderTheOtherNetworksAnswerShowsIt() {
        check().findsOnly("private-zone-not-attached", "corp.example.com")
                .critical()
                .at("staging")
                .says("Attach the zone to " + STAGING);
    }

    @Test
    void isFoundBehindAPublicCname() {
        aws(outside.cname("app", "db.corp.example.com"), inside);
        watch("{name: app.example.com, from: vpc}");

        check().findsOnly("private-zone-not-attached", "corp.example.com")
                .affects("db.corp.example.com", "app.example.com");
    }

    @Test
    void aNetworkWithATwinOfItsOwnLacksARecordAndNotAnAssociation() {
        Zone twin = world.privateZone("corp.example.com", STAGING);
        aws(outside, inside, twin);

        check().findsOnly("record-missing", "db.corp.example.com")
                .critical()
                .scope(twin.id())
                .at("staging");
    }

    @Test
    void aZoneThatLacksTheNameIsNotWorthAttaching() {
        aws(outside, inside.remove("db"));

        assertThat(check().report().findings()).extracting(Finding::cause).containsOnly("record-missing");
    }

    @Test
    void aZoneUnderAnInternalSuffix() {
        Zone internal = world.privateZone("prod.internal", PROD).a("cache", "10.0.0.8");
        aws(inside.attach(STAGING), internal);
        watch("cache.prod.internal");

        check().findsOnly("private-zone-not-attached", "prod.internal")
                .critical()
                .scope(internal.id())
                .at("staging");
    }

    @Test
    void aVantageWithoutANetworkGetsNoPlaceholder() {
        aws(outside, inside.attach(STAGING));
        vantage("name: office, kind: vpc", world.resolver("office"));

        check().findsOnly("private-zone-not-attached", "corp.example.com")
                .likely()
                .at("office")
                .says("With `network` set")
                .doesNotSay("NETWORK");
    }
}
