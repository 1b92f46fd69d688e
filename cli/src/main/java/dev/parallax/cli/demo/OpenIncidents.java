package dev.parallax.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.parallax.core.incident.Incident;
import dev.parallax.core.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.util.List;
import java.util.Optional;

/** Reads the fleet's open incidents from its API. Alerts would not do, since the user may silence them. */
record OpenIncidents(String fleetUrl) {
    private static final int TIMEOUT_MILLIS = 5_000;

    record Page(List<Incident> items) {}

    /** Nothing while the diagnosis service is away, which the fleet reports by itself. */
    Optional<List<Incident>> read() {
        try {
            URLConnection connection = URI.create(fleetUrl + "/api/v1/incidents?status=open")
                    .toURL()
                    .openConnection(Proxy.NO_PROXY);
            connection.setConnectTimeout(TIMEOUT_MILLIS);
            connection.setReadTimeout(TIMEOUT_MILLIS);
            connection.setRequestProperty("Accept", "application/json");
            try (InputStream body = connection.getInputStream()) {
                return Optional.of(Json.read(new String(body.readAllBytes(), UTF_8), Page.class)
                        .items());
            }
        } catch (IOException | IllegalArgumentException awayOrCutShort) {
            return Optional.empty();
        }
    }
}
