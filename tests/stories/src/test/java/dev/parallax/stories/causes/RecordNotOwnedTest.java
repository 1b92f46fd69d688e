package dev.parallax.stories.causes;

import static dev.parallax.simulator.cloud.KubernetesObject.externalDns;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordNotOwnedTest extends ClusterStory {
    @BeforeEach
    void leaveTheOldRecord() {
        watchTheShop();
        zone.cname("shop", OLD);
    }

    @Test
    void theRecordBelongsToTheOldCluster() {
        ownedBy("cname-shop", "blue");
        aws(zone);
        runController("--txt-owner-id=green");

        check().findsOnly("record-not-owned", SHOP)
                .critical()
                .unscoped()
                .says(
                        "owner blue",
                        "owner id is green",
                        "cname-shop.example.com",
                        "external-dns/owner=green",
                        zone.id());
    }

    @Test
    void theRecordWasMadeByHand() {
        runController();

        check().findsOnly("record-not-owned", SHOP).critical().says("no ownership TXT record");
    }

    @ParameterizedTest
    @CsvSource({
        "cname-shop, --registry=txt",
        "own.shop, --txt-prefix=own.",
        "cname-shop-own, --txt-suffix=-own",
        "_cname.shop, --txt-prefix=_%{record_type}."
    })
    void itsOwnMarkIsFoundInEachFormat(String label, String flag) {
        ownedBy(label, "default");
        runController(flag);

        check().findsOnly("record-stale", SHOP);
    }

    @Test
    void staysQuietWhenAnotherOwnersRecordIsRight() {
        zone.cname("shop", NEW);
        ownedBy("cname-shop", "blue");
        runController("--txt-owner-id=green");

        check().isQuiet();
    }

    @Test
    void anotherOwnersMarkShowsAnAddressToBeAnotherClusters() {
        zone.remove("shop").a("shop", "198.51.100.20");
        ownedBy("a-shop", "blue");
        runController("--txt-owner-id=green");

        check().findsOnly("record-not-owned", SHOP)
                .critical()
                .says("If blue still serves the name, leave the record alone")
                .doesNotSay("delete");
    }

    @Test
    void anOwnerIdFromASecretIsNotTakenForTheDefault() {
        ownedBy("cname-shop", "blue");
        runRelease("v0.18.0", "args: ['--source=ingress'], envFrom: [{secretRef: {name: 'dns'}}]");

        check().findsOnly("record-stale", SHOP).critical().likely().says("may take settings from Secret dns");
    }

    @Test
    void aWildcardIsNoRecordOfTheName() {
        aws(zone.remove("shop").cname("*", OLD));
        runController();

        check().findsOnly("record-stale", SHOP).doesNotSay("ownership");
    }

    @Test
    void aControllerThatIsDownWouldNotChangeAnotherOwnersRecordEither() {
        ownedBy("cname-shop", "blue");
        kube.run(externalDns(CONTROLLER, "--txt-owner-id=green"), "ImagePullBackOff");

        CheckOutcome checked = check();
        checked.finds("record-not-owned", SHOP).critical();
        checked.finds("controller-not-running", CONTROLLER).warning();
    }
}
