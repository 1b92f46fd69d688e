package dev.parallax.stories.causes;

import org.junit.jupiter.api.Test;

/** A cause is confirmed only if no deeper one could lie behind a blind spot. */
class CoarserCauseTest extends ClusterStory {
    @Test
    void aMissingRecordIsOnlyLikelyWhileAClusterThatMayWantItIsAway() {
        watchTheShop();
        kube.goAway();

        check().findsOnly("record-missing", SHOP).critical().likely().says("Blind spot (kubernetes");
    }

    @Test
    void itIsConfirmedWhenTheClusterShowsThatNothingWantsIt() {
        lookFromTheCluster(false);
        watch(SHOP);

        check().findsOnly("record-missing", SHOP).critical().confirmed().doesNotSay("Blind spot");
    }
}
