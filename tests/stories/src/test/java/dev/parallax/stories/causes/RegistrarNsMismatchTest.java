package dev.parallax.stories.causes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.simulator.dns.NameServer;
import dev.parallax.simulator.dns.Zone;
import java.util.List;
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

    /** Lists the user's own names at the registry, for these servers' addresses. */
    private void whiteLabel(List<NameServer> servers) {
        world.registry("com").set("example", "NS", "ns0.example.com", "ns1.example.com");
        for (int i = 0; i < servers.size(); i++) {
            zone.a("ns" + i, servers.get(i).address());
            world.registry("com").a("ns" + i + ".example", servers.get(i).address());
        }
    }

    @Test
    void whiteLabelNamesAreTheProvidersServers() {
        aws(zone.set("@", "NS", "ns0.example.com", "ns1.example.com"));
        whiteLabel(zone.servers());
        check().isQuiet();

        watch("typo.example.com");
        check().findsOnly("record-missing", "typo.example.com").says(zone.id());
    }

    @Test
    void staysQuietWhenOnlyTheRegistryUsesWhiteLabelNames() {
        whiteLabel(zone.servers());

        check().isQuiet();
    }

    @Test
    void whiteLabelNamesForOtherAddressesAreStillAMismatch() {
        aws(zone);
        whiteLabel(List.of(strangers()));

        check().findsOnly("registrar-ns-mismatch", "example.com")
                .critical()
                .fixLists(zone.hosts())
                .says("update-domain-nameservers");
    }

    @Test
    void givesNoCommandThatWouldTakeALiveZoneOutOfUse() {
        aws(world.zone("example.com").a("www", "198.51.100.99"));
        sign(zone, 20);

        check().findsOnly("registrar-ns-mismatch", "example.com")
                .says("First copy every record", "the hosted zone is a leftover", "remove its DS record")
                .doesNotSay("update-domain-nameservers");
    }

    @Test
    void neverSendsTheRegistrarToDeadServersThatTheZoneStillNames() {
        zone.set("@", "NS", "dc1.corp.example", "dc2.corp.example");

        check().findsOnly("registrar-ns-mismatch", "example.com")
                .warning()
                .says("set its own NS records to " + String.join(" and ", zone.hosts()))
                .doesNotSay("At the registrar");
    }

    @Test
    void declaredServersMustServeTheZoneBeforeTheMove() {
        Zone planned = world.zone("example.com");
        planned.servers().forEach(server -> server.drop(planned));
        declare(planned);

        check().findsOnly("registrar-ns-mismatch", "example.com")
                .says("First make " + String.join(" and ", planned.hosts()) + " serve example.com");
    }
}
