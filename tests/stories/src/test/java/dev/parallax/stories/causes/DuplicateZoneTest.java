package dev.parallax.stories.causes;

import dev.parallax.simulator.dns.Zone;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DuplicateZoneTest extends CloudStory {
    private final Zone live = world.domain("example.com");
    private final Zone twin = world.zone("example.com").a("api", "198.51.100.10");

    @BeforeEach
    void watchTheApi() {
        publicVantage();
        watch("api.example.com");
    }

    @Test
    void theRecordWentIntoTheTwinThatNobodyAsks() {
        inAccount(live, twin);

        check().findsOnly("duplicate-zone", "example.com")
                .critical()
                .confirmed()
                .affects("api.example.com")
                .says("the records are in " + twin.id() + ", and the delegation leads to " + live.id())
                .fixLists(twin.hosts())
                .fixLists(List.of("--hosted-zone-id " + live.id(), "198.51.100.10"));
    }

    @Test
    void staysQuietWhileTheDelegatedOneHasItToo() {
        inProject(live.a("api", "198.51.100.11"), twin);

        check().isQuiet();
    }

    @Test
    void comesBeforeTheMismatchWithDeclaredServersAndGivesTheLiveZonesCommand() {
        inProject(live);
        inAccount(twin);
        declare(twin);

        check().findsOnly("duplicate-zone", "example.com")
                .fixLists(List.of(
                        "gcloud dns record-sets create api.example.com. --project=fleet-prod --zone=" + live.id()));
    }

    @Test
    void aNameThatBothLackIsJustMissing() {
        inProject(live, twin.remove("api"));

        check().findsOnly("record-missing", "api.example.com")
                .says("has no A record in hosted zone example.com (" + live.id() + ")");
    }

    @Test
    void aLiveZoneBehindWhiteLabelNamesIsStillKnown() {
        inAccount(live, twin);
        world.registry("com").set("example", "NS", "ns0.example.com", "ns1.example.com");
        for (int i = 0; i < 2; i++) {
            live.a("ns" + i, live.servers().get(i).address());
            world.registry("com").a("ns" + i + ".example", live.servers().get(i).address());
        }

        check().findsOnly("duplicate-zone", "example.com")
                .says("the delegation leads to " + live.id(), "first wait 48 h for caches");
    }
}
