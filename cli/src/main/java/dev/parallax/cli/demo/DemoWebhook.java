package dev.parallax.cli.demo;

import com.google.common.collect.EvictingQueue;
import dev.parallax.core.incident.Incident;
import dev.parallax.core.json.Json;
import dev.parallax.simulator.cloud.ApiStandIn;
import java.util.Queue;
import java.util.function.Consumer;

/** The webhook to which the notifier delivers. It shows each alert once, however often it arrives. */
final class DemoWebhook extends ApiStandIn {
    private static final int IDS_KEPT = 1_000;

    record Alert(String type, Incident data) {}

    private final String fleetUrl;
    private final Consumer<String> terminal;
    private final Queue<String> shown = EvictingQueue.create(IDS_KEPT);

    DemoWebhook(String fleetUrl, Consumer<String> terminal) {
        this.fleetUrl = fleetUrl;
        this.terminal = terminal;
    }

    @Override
    protected String action(Request request) {
        return "alert";
    }

    @Override
    protected synchronized Response answer(String action, Request request) {
        Alert alert;
        try {
            alert = Json.read(request.body(), Alert.class);
        } catch (IllegalArgumentException e) {
            return new Response(400, "This is no alert of Parallax's: " + e.getMessage());
        }
        String id = request.header("webhook-id");
        if (!shown.contains(id)) {
            shown.add(id);
            terminal.accept(describe(alert));
        }
        return new Response(200, "");
    }

    private String describe(Alert alert) {
        Incident incident = alert.data();
        Incident.Resolution resolution = incident.resolution();
        String heading = "ALERT  %s: %s on %s (%s)"
                .formatted(
                        alert.type(),
                        incident.cause(),
                        incident.subject(),
                        resolution == null ? incident.severity().word() : resolution.word());
        String indent = "\n" + " ".repeat("00:00:00  ALERT  ".length());
        return heading + (resolution == null ? indent + incident.summary() : "") + indent + fleetUrl + "/incidents/"
                + incident.id();
    }
}
