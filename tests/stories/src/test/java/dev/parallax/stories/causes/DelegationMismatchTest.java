package dev.parallax.stories.causes;

import dev.parallax.simulator.dns.NameServer;
import dev.parallax.simulator.dns.Zone;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DelegationMismatchTest extends Story {
    private final Zone parent = world.domain("example.com").a("www", "198.51.100.10");
    private final Zone child = world.domain("dev.example.com").a("api", "198.51.100.11");

    @BeforeEach
    void watchBothZones() {
        publicVantage();
        watch("www.example.com", "api.dev.example.com");
    }

    @Test
    void theChildWasMadeAnewAndItsParentKeepsTheOldServers() {
        child.servers().forEach(server -> server.drop(child));
        Zone anew = world.zone("dev.example.com").a("api", "198.51.100.11");
        aws(parent, anew);

        check().findsOnly("delegation-mismatch", "dev.example.com")
                .critical()
                .confirmed()
                .unscoped()
                .affects("api.dev.example.com")
                .at("public")
                .says(
                        "Parent zone example.com lists " + child.hosts().get(0),
                        "answers REFUSED for dev.example.com",
                        "--hosted-zone-id " + parent.id(),
                        "(" + anew.id() + ") is served by")
                .fixLists(anew.hosts());
    }

    @Test
    void staysQuietWhenTheParentListsTheChildsServers() {
        aws(parent, child);

        check().isQuiet();
    }

    @Test
    void staysQuietWhenParentAndChildShareTheirServers() {
        Zone shared =
                world.delegate(world.zone("qa.example.com", parent.servers().toArray(NameServer[]::new)));
        declare(shared.a("api", "198.51.100.12"));
        watch("api.qa.example.com");

        check().isQuiet();
    }

    @Test
    void staysQuietWhenEmptyNamesLieBetweenParentAndChild() {
        aws(parent, world.domain("k8s.eu.west.example.com").a("api", "198.51.100.12"));
        watch("api.k8s.eu.west.example.com");

        check().isQuiet();
    }

    @Test
    void aMismatchInACdnsZonePagesNobodyWhileItWorks() {
        world.domain("example.net");
        Zone edge = world.domain("edge.example.net").a("c1", "198.51.100.12");
        world.delegate("edge.example.net", edge.servers().get(0));
        parent.remove("www").cname("www", "c1.edge.example.net");

        check().alarmsOf();
    }

    @Test
    void aFaultAtTheRegistrarHidesTheZonesBelow() {
        aws(parent, child);
        world.delegate("example.com", strangers());

        check().findsOnly("registrar-ns-mismatch", "example.com").affects("www.example.com", "api.dev.example.com");
    }

    @Test
    void givesNoCommandWhileTheDelegatedZoneIsInUse() {
        aws(parent, world.zone("dev.example.com").a("api", "198.51.100.99"));

        check().findsOnly("delegation-mismatch", "dev.example.com")
                .says("First copy every record")
                .doesNotSay("change-resource-record-sets");
    }
}
