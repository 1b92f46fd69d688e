package dev.parallax.e2e.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.e2e.Api;
import dev.parallax.e2e.Scene;
import dev.parallax.e2e.Waiting;
import java.io.IOException;
import java.util.List;

/** What any deployment of the scene must do, however it was started. */
record Acceptance(Scene scene, Deployed fleet, Api api, String token) {
    void check() throws IOException, InterruptedException {
        fleet.awaitReady();
        assertThat(api.withToken("not-the-right-token")
                        .send("/api/v1/incidents")
                        .statusCode())
                .isEqualTo(401);
        Api admitted = api.withToken(token);
        admitted.awaitHealthyNames();

        // Before any fault: Prometheus sees no increase in a counter that first appears at one.
        List<Selector> monitored = Selector.monitored();
        Waiting.patiently("the metrics of the rules and the dashboard").untilAsserted(() -> {
            String exposition = fleet.metrics(token);
            assertThat(monitored).isNotEmpty().allMatch(selector -> selector.isIn(exposition));
        });

        scene.breakDelegation();

        assertThat(scene.webhook.post(0).title()).isEqualTo("incident.opened registrar-ns-mismatch");
        assertThat(scene.webhook.post(0).headers()).containsKey("Webhook-signature");
        Waiting.patiently("the incident at both vantages")
                .untilAsserted(
                        () -> assertThat(Sources.texts(admitted.get("incidents").at("/items/0/vantages")))
                                .containsExactlyInAnyOrder("public", "prod-vpc"));
    }
}
