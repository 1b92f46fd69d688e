package dev.parallax.stories.causes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.simulator.dns.Zone;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DelegationMissingTest extends Story {
    private final Zone parent = world.domain("example.com");
    private final Zone child =
            world.zone("k8s.example.com").a("api", "198.51.100.11").a("app", "198.51.100.12");

    @BeforeEach
    void watchTheChild() {
        publicVantage();
        watch("api.k8s.example.com", "app.k8s.example.com");
    }

    @Test
    void aHostedZoneWasMadeAndNeverDelegated() {
        aws(parent, child);

        check().findsOnly("delegation-missing", "k8s.example.com")
                .critical()
                .confirmed()
                .unscoped()
                .affects("api.k8s.example.com", "app.k8s.example.com")
                .at("public")
                .says(
                        "has no NS records for k8s.example.com",
                        "answers NXDOMAIN for api.k8s.example.com A",
                        "--hosted-zone-id " + parent.id(),
                        "(" + child.id() + ") is served by")
                .fixLists(child.hosts());
    }

    @Test
    void staysQuietOnceItIsDelegated() {
        aws(parent, world.delegate(child));

        check().isQuiet();
    }

    @Test
    void theConfigurationCanSayThatTheZoneExists() {
        declare(child);

        check().findsOnly("delegation-missing", "k8s.example.com").critical().fixLists(child.hosts());
    }

    @Test
    void aWildcardInTheParentAnswersInTheChildsPlace() {
        aws(parent.a("*", "198.51.100.99"), child);

        assertThat(check().findsOnly("delegation-missing", "k8s.example.com")
                        .finding()
                        .severity()
                        .isAlarming())
                .isTrue();
    }

    @Test
    void anUnusedChildPagesNobodyWhileTheParentHoldsTheSameRecords() {
        aws(parent.a("api.k8s", "198.51.100.11").a("app.k8s", "198.51.100.12"), child);

        check().findsOnly("delegation-missing", "k8s.example.com").info();
    }

    @Test
    void theDelegationWasPutIntoAnUnusedTwinOfTheParent() {
        Zone twin = world.zone("example.com").set("k8s", "NS", child.hosts().toArray(String[]::new));
        aws(twin, parent, child);

        check().findsOnly("delegation-missing", "k8s.example.com").critical().fixLists(List.of(parent.id()));
    }

    @Test
    void aDeniedProviderLeavesTheCoarserCauseAndABlindSpot() {
        aws(parent, child).denyAccess(true);

        check().cannotSee("aws").alarmsOf("record-missing", "record-missing");
    }

    @Test
    void aPrivateZoneNeedsNoDelegation() {
        unwatch("api.k8s.example.com");
        unwatch("app.k8s.example.com");
        vpcVantage("prod", PROD);
        aws(parent, world.privateZone("corp.example.com", PROD).a("db", "10.0.0.5"));
        watch("{name: db.corp.example.com, from: vpc}");

        check().isQuiet();
    }

    @Test
    void givesNoCommandThatWouldHideTheParentsWorkingRecords() {
        aws(parent.a("old.k8s", "198.51.100.13"), child);
        watch("old.k8s.example.com");

        check().findsOnly("delegation-missing", "k8s.example.com")
                .says("First copy old.k8s.example.com from zone example.com")
                .doesNotSay("change-resource-record-sets");
    }

    @Test
    void aZoneUnderAMadeUpSuffixIsNotSentToARegistrar() {
        unwatch("api.k8s.example.com");
        unwatch("app.k8s.example.com");
        declare(world.zone("office.lan").a("nas", "10.0.0.5"));
        watch("nas.office.lan");

        check().findsOnly("record-missing", "nas.office.lan").doesNotSay("regist");
    }
}
