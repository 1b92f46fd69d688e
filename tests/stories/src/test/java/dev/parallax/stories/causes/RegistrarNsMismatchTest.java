package dev.parallax.stories.causes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.simulator.dns.NameServer;
import dev.parallax.simulator.dns.Zone;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RegistrarNsMismatchTest extends Story {
    private final Zone zone =
            world.domain("example.com").a("www", "198.51.100.10").a("api", "198.51.100.11");

    @BeforeEach
    void watchFromTwoPlaces() {
        publicVantage();
        vpcVantage("prod", PROD);
        watch("www.example.com", "api.example.com");
    }

    @Test
    void theRegistrarStillListsTheServersOfADeletedZone() {
        aws(zone);
        world.delegate("example.com", strangers());

        check().findsOnly("registrar-ns-mismatch", "example.com")
                .critical()
                .confirmed()
                .unscoped()
                .affects("www.example.com", "api.example.com")
                .at("public", "prod")
                .says("The com registry lists ns1.old-host.example", "answers REFUSED for example.com", zone.id())
                .fixLists(zone.hosts());
    }

    @Test
    void staysQuietWhenTheRegistrarListsTheZonesServers() {
        aws(zone);

        check().isQuiet();
    }

    @Test
    void theConfigurationCanSayWhichServersAreMeant() {
        declare(zone);
        world.delegate("example.com", strangers());

        check().findsOnly("registrar-ns-mismatch", "example.com").critical().fixLists(zone.hosts());
    }

    @Test
    void theOldHostStillServesACopyThatLacksANewName() {
        aws(zone);
        world.delegate(world.zone("example.com", strangers()).a("www", "198.51.100.10"));

        check().findsOnly("registrar-ns-mismatch", "example.com")
                .critical()
                .affects("api.example.com")
                .fixLists(zone.hosts());
    }

    @Test
    void theOldHostGivesAnotherAnswerThanTheListedZoneHolds() {
        aws(zone);
        world.delegate(
                world.zone("example.com", strangers()).a("www", "198.51.100.99").a("api", "198.51.100.11"));

        assertThat(check().findsOnly("registrar-ns-mismatch", "example.com")
                        .finding()
                        .severity()
                        .isAlarming())
                .isTrue();
    }

    @Test
    void aListedZoneThatIsMerelyUnusedPagesNobody() {
        aws(world.zone("example.com").a("www", "198.51.100.10"));

        check().findsOnly("registrar-ns-mismatch", "example.com").info();
    }

    @Test
    void anUnusedZoneIsNotBlamedForANameThatItLacksToo() {
        aws(world.zone("example.com").a("www", "198.51.100.10"));
        watch("typo.example.com");

        CheckOutcome checked = check();
        checked.finds("record-missing", "typo.example.com").critical();
        checked.finds("registrar-ns-mismatch", "example.com").warning();
    }

    @Test
    void warnsWhenOneOfTheServersWasLeftOut() {
        aws(zone);
        world.delegate("example.com", zone.servers().get(0));

        check().findsOnly("registrar-ns-mismatch", "example.com").warning().fixLists(zone.hosts());
    }

    @Test
    void withoutAProviderTheZonesOwnRecordsSayWhatIsMeant() {
        world.delegate("example.com", zone.servers().get(0), strangers()[0]);

        check().findsOnly("registrar-ns-mismatch", "example.com")
                .warning()
                .says("lists ns1.old-host.example for example.com, which should not serve it")
                .fixLists(zone.hosts());
    }

    @Test
    void staysQuietWhenASecondProviderServesTheZoneAndIsInItsRecords() {
        NameServer secondary = world.nameServer("ns1.secondary.example");
        secondary.serve(zone);
        zone.set("@", "NS", zone.hosts().get(0), zone.hosts().get(1), secondary.host());
        world.delegate("example.com", zone.servers().get(0), zone.servers().get(1), secondary);
        aws(zone);

        check().isQuiet();
    }

    @Test
    void staysQuietWhenTheDelegatedOneOfTwinZonesHasTheRecords() {
        aws(world.zone("example.com").a("www", "198.51.100.99"), zone);

        check().alarmsOf();
    }

    @Test
    void aDomainUnderASuffixOfTwoLabelsHasARegistrarToo() {
        Zone british = world.zone("example.co.uk").a("www", "198.51.100.12");
        world.delegate("example.co.uk", strangers());
        aws(british);
        watch("www.example.co.uk");

        check().findsOnly("registrar-ns-mismatch", "example.co.uk").critical().affects("www.example.co.uk");
    }

    @Test
    void isFoundBehindACnameFromAnotherDomain() {
        Zone other = world.zone("example.net").a("edge", "198.51.100.12");
        world.delegate("example.net", strangers());
        aws(zone.remove("www").cname("www", "edge.example.net"), other);

        check().findsOnly("registrar-ns-mismatch", "example.net").critical().affects("www.example.com");
    }
}
