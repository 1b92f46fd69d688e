package dev.parallax.stories.causes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.simulator.dns.Resolver;
import dev.parallax.simulator.dns.Zone;
import dev.parallax.testing.cloud.CloudDnsStandIn;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The delegation and private-zone causes, where Cloud DNS has the zones. */
class CloudDnsZonesTest extends CloudStory {
    private static final String HUB = CloudDnsStandIn.network("hub");

    private final Zone zone = world.domain("example.com").a("www", "198.51.100.10");
    private Resolver prod;

    @BeforeEach
    void lookFromBothSides() {
        publicVantage();
        prod = vpcVantage("prod", MAIN);
        inProject(zone);
    }

    @Test
    void theRegistrarListsAnotherShard() {
        watch("www.example.com");
        world.delegate("example.com", strangers());

        check().findsOnly("registrar-ns-mismatch", "example.com")
                .doesNotSay("aws ")
                .fixLists(List.of(
                        "gcloud domains registrations configure dns example.com", String.join(",", zone.hosts())));
    }

    @Test
    void aDelegationIsCreatedIfMissingAndUpdatedIfWrong() {
        Zone child = world.zone("k8s.example.com").a("api", "198.51.100.11");
        inProject(child);
        watch("api.k8s.example.com");
        String servers = "--rrdatas=" + String.join(".,", child.hosts()) + ".";
        check().findsOnly("delegation-missing", "k8s.example.com")
                .critical()
                .fixLists(List.of("record-sets create k8s.example.com.", servers));

        world.delegate("k8s.example.com", strangers());
        clock.advance(Duration.ofHours(1));
        check().findsOnly("delegation-mismatch", "k8s.example.com")
                .fixLists(List.of("record-sets update k8s.example.com.", servers));
    }

    @Test
    void aZoneOfAMinuteAgoMayStillLackItsDelegation() {
        project.list(world.zone("k8s.example.com").a("api", "198.51.100.11"), ago(MINUTE));
        watch("api.k8s.example.com");

        check().findsOnly("delegation-missing", "k8s.example.com").info().says("provisioning grace");
    }

    @Test
    void attachingKeepsTheZonesOtherNetworks() {
        inProject(world.privateZone("corp.example.com", HUB).a("db", "10.0.0.5"));
        watch("{name: db.corp.example.com, from: vpc}");

        check().findsOnly("private-zone-not-attached", "corp.example.com")
                .confirmed()
                .fixLists(List.of("gcloud dns managed-zones update", HUB + ",", MAIN));
    }

    @Test
    void aZoneThatIsReachedByPeeringIsNotUnattached() {
        Zone inside = world.privateZone("corp.example.com", HUB).a("db", "10.0.0.5");
        inProject(inside);
        project.peeringZone("to-hub", "corp.example.com", MAIN, HUB);
        prod.forward("corp.example.com", world.resolver(HUB));
        watch("{name: db.corp.example.com, from: vpc}");
        check().isQuiet();

        watch("{name: gone.corp.example.com, from: vpc}");
        check().findsOnly("record-missing", "gone.corp.example.com").says("hands its queries to network " + HUB);
    }

    @Test
    void aForwardedNameThatFailsIsKeptFromPublicServers() {
        Resolver office = world.resolver("office");
        office.fail();
        prod.forward("corp.example.com", office);
        project.forwardingZone("office", "corp.example.com", MAIN, "192.0.2.53");
        watch("{name: db.corp.example.com, from: vpc}");

        check().findsOnly("unexplained", "db.corp.example.com").says("forwards its queries to 192.0.2.53");
        assertThat(namesSeenByNameServers()).doesNotContain("db.corp.example.com");
    }

    @Test
    void aPrivateTwinHidesThePublicRecordAndKeepsItsOwnInside() {
        Zone inside = world.privateZone("example.com", MAIN).a("db", "10.0.0.5");
        zone.set("@", "TXT", "\"v=a,b\"");
        inProject(inside);
        watch("{name: example.com, type: TXT}", "db.example.com");

        CheckOutcome checked = check();
        checked.finds("private-zone-shadows-public", "example.com")
                .scope(inside.id())
                .fixLists(List.of("'--rrdatas=^|^\"v=a,b\"'"));
        checked.finds("private-zone-only", "example.com").scope(inside.id());
    }
}
