package dev.parallax.stories.causes;

import dev.parallax.simulator.dns.Zone;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PlaceholderRecordTest extends Story {
    private static final String PLACEHOLDER = "203.0.113.123";

    private final Zone zone = world.domain("example.com");

    @BeforeEach
    void lookFromOutside() {
        publicVantage();
    }

    @Test
    void aClustersNamesStillHoldWhatKopsFirstPutThere() {
        zone.a("api.blue", PLACEHOLDER)
                .a("api.internal.blue", PLACEHOLDER)
                .a("kops-controller.internal.blue", PLACEHOLDER);
        watch("api.blue.example.com", "api.internal.blue.example.com", "kops-controller.internal.blue.example.com");

        check().findsOnly("placeholder-record", "blue.example.com")
                .warning()
                .confirmed()
                .unscoped()
                .affects(
                        "api.blue.example.com",
                        "api.internal.blue.example.com",
                        "kops-controller.internal.blue.example.com")
                .at("public")
                .says(
                        "still hold the kops placeholder " + PLACEHOLDER,
                        "dns-controller should have replaced",
                        "normal in the first minutes of a new cluster");
    }

    @Test
    void staysQuietForANeighbouringAddress() {
        zone.a("api.blue", "203.0.113.124");
        watch("api.blue.example.com");

        check().isQuiet();
    }

    @Test
    void theIpv6PlaceholderCountsToo() {
        zone.set("api.blue", "AAAA", "fd00:dead:add::");
        watch("{name: api.blue.example.com, type: AAAA}");

        check().findsOnly("placeholder-record", "blue.example.com")
                .warning()
                .says("still hold the kops placeholder fd00:dead:add::");
    }

    @Test
    void twoClustersAreTwoFindings() {
        zone.a("api.blue", PLACEHOLDER).a("api.green", PLACEHOLDER);
        watch("api.blue.example.com", "api.green.example.com");

        check().alarmsOf("placeholder-record", "placeholder-record")
                .finds("placeholder-record", "green.example.com")
                .affects("api.green.example.com");
    }

    @Test
    void itComesBeforeAnUnexpectedAnswerAndIsFoundBehindACname() {
        zone.a("api.blue", PLACEHOLDER).cname("k8s", "api.blue.example.com");
        watch("{name: k8s.example.com, expect: 198.51.100.0/24}");

        check().findsOnly("placeholder-record", "blue.example.com").affects("k8s.example.com");
    }

    @Test
    void inAPrivateZoneItIsScopedByThatZone() {
        Zone inside = world.privateZone("corp.example.com", PROD).a("api.blue", PLACEHOLDER);
        vpcVantage("prod", PROD);
        aws(zone, inside);
        watch("{name: api.blue.corp.example.com, from: vpc}");

        check().findsOnly("placeholder-record", "blue.corp.example.com")
                .warning()
                .scope(inside.id())
                .at("prod");
    }

    @Test
    void anEtcdRecordMayBeALeftover() {
        zone.a("etcd-a.internal.blue", PLACEHOLDER);
        watch("etcd-a.internal.blue.example.com");

        check().findsOnly("placeholder-record", "blue.example.com").likely().says("may be a harmless leftover");
    }

    @Test
    void aNameThatKopsWouldNotChooseIsInDoubt() {
        zone.a("www", PLACEHOLDER);
        watch("www.example.com");

        check().findsOnly("placeholder-record", "example.com").likely().says("kops gives no record such a name");
    }
}
