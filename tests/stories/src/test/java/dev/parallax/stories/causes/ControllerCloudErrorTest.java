package dev.parallax.stories.causes;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ControllerCloudErrorTest extends ClusterStory {
    @BeforeEach
    void runExternalDns() {
        watchTheShop();
        runController();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            failed to list hosted zones: AccessDenied: not authorized         | refuses its credentials
            failed to list hosted zones: Throttling: Rate exceeded            | throttles it
            Failure in zone example.com. when submitting change batch: denied | rejects its changes
            """)
    void theLogShowsTheProviderRefusing(String message, String reading) {
        kube.log(CONTROLLER + "-0", "level=error msg=\"" + message + "\"\n");

        check().findsOnly("controller-cloud-error", CONTROLLER)
                .critical()
                .scope("pods")
                .affects(SHOP)
                .says(message, reading);
    }

    @Test
    void staysQuietAboutErrorsWhileEveryRecordIsRight() {
        zone.cname("shop", NEW);
        kube.log(CONTROLLER + "-0", "level=error msg=\"Throttling: Rate exceeded\"\n");

        check().isQuiet();
    }

    @Test
    void anErrorThatASuccessHasFollowedIsNotTheCause() {
        kube.log(
                CONTROLLER + "-0",
                "level=error msg=\"Throttling: Rate exceeded\"\nlevel=info msg=\"All records are already up to date\"\n");

        check().findsOnly("record-missing", SHOP).says("Ingress web/shop");
    }

    @Test
    void norIsAnErrorInAnotherZone() {
        kube.log(
                CONTROLLER + "-0",
                "level=error msg=\"Failure in zone example.org. when submitting change batch: InvalidChangeBatch\"\n");

        check().findsOnly("record-missing", SHOP);
    }
}
