package dev.parallax.cli.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.incident.Incident;
import dev.parallax.core.json.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class DemoWebhookTest {
    private final List<String> shown = new CopyOnWriteArrayList<>();
    private final DemoWebhook pager = new DemoWebhook("http://127.0.0.1:8080", shown::add);

    @AfterEach
    void close() {
        pager.close();
    }

    @Test
    void showsARepeatedDeliveryOnceWithItsLink() throws Exception {
        Incident incident = SampleIncidents.open("record-missing", "www.example.com", Instant.EPOCH);
        String alert = Json.write(new DemoWebhook.Alert("incident.opened", incident));

        assertThat(List.of(post("first", alert), post("first", alert))).containsOnly(200);

        assertThat(shown)
                .singleElement()
                .asString()
                .contains("incident.opened: record-missing on www.example.com (critical)", "It is broken.")
                .endsWith("http://127.0.0.1:8080/incidents/" + incident.id());
    }

    @Test
    void refusesWhatIsNoAlert() throws Exception {
        assertThat(post("first", "{}")).isEqualTo(400);
        assertThat(shown).isEmpty();
    }

    private int post(String id, String body) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(pager.endpoint()))
                .header("webhook-id", id)
                .POST(HttpRequest.BodyPublishers.ofString(body))
                .build();
        return HttpClient.newHttpClient()
                .send(request, HttpResponse.BodyHandlers.discarding())
                .statusCode();
    }
}
