package dev.parallax.stories.causes;

import dev.parallax.simulator.dns.Zone;
import dev.parallax.testing.cloud.CloudDnsStandIn;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RecordInWrongZoneTest extends CloudStory {
    private final Zone parent = world.domain("example.com");
    private final Zone child = world.domain("k8s.example.com");

    @BeforeEach
    void watchTheApi() {
        publicVantage();
        vpcVantage("prod", MAIN);
    }

    @Test
    void theRecordIsAboveTheDelegation() {
        inProject(parent.a("api.k8s", "198.51.100.10"), child);
        watch("api.k8s.example.com");

        check().findsOnly("record-in-wrong-zone", "api.k8s.example.com")
                .critical()
                .confirmed()
                .unscoped()
                .says("is in hosted zone example.com (" + parent.id() + "), but")
                .fixLists(List.of("--zone=" + child.id(), "198.51.100.10"));
    }

    @Test
    void staysQuietWhenTheChildHasItToo() {
        inProject(parent.a("api.k8s", "198.51.100.10"), child.a("api", "198.51.100.11"));
        watch("api.k8s.example.com");

        check().isQuiet();
    }

    @Test
    void aNarrowerPrivateZoneTakesTheQuery() {
        Zone narrow = world.privateZone("eu.corp.example.com", MAIN);
        inProject(world.privateZone("corp.example.com", MAIN).a("db.eu", "10.0.0.5"), narrow);
        watch("{name: db.eu.corp.example.com, from: vpc}");

        check().findsOnly("record-in-wrong-zone", "db.eu.corp.example.com").scope(narrow.id());
    }

    @Test
    void aBroadWildcardIsNotTheRecord() {
        inProject(
                world.privateZone("corp.example.com", MAIN).a("*", "10.0.0.5"),
                world.privateZone("eu.corp.example.com", MAIN));
        watch("{name: db.eu.corp.example.com, from: vpc}");

        check().findsOnly("record-missing", "db.eu.corp.example.com");
    }

    @Test
    void anotherNetworksBroaderZoneIsNotWhereItBelongs() {
        inProject(
                world.privateZone("corp.example.com", CloudDnsStandIn.network("staging"))
                        .a("db.eu", "10.9.0.5"),
                world.privateZone("eu.corp.example.com", MAIN));
        watch("{name: db.eu.corp.example.com, from: vpc}");

        check().findsOnly("record-missing", "db.eu.corp.example.com").doesNotSay("10.9.0.5");
    }

    @Test
    void aCnameIsNotCopiedBesideOtherRecords() {
        inProject(parent.cname("api.k8s", "lb.example.net"), child.set("api", "TXT", "owner"));
        watch("api.k8s.example.com");

        check().findsOnly("record-in-wrong-zone", "api.k8s.example.com").doesNotSay("gcloud");
    }
}
