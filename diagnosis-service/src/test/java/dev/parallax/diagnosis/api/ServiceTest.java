package dev.parallax.diagnosis.api;

import static dev.parallax.core.event.IncidentEvent.Type.OPENED;
import static dev.parallax.core.event.IncidentEvent.Type.RESOLVED;
import static dev.parallax.diagnosis.store.Samples.answer;
import static dev.parallax.diagnosis.store.Samples.at;
import static dev.parallax.diagnosis.store.Samples.heartbeat;
import static dev.parallax.diagnosis.store.Samples.incident;
import static dev.parallax.diagnosis.store.Samples.target;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.parallax.core.event.DeliveryEvent;
import dev.parallax.core.event.IncidentEvent;
import dev.parallax.core.event.Observations;
import dev.parallax.core.event.Topic;
import dev.parallax.core.fact.Fact;
import dev.parallax.core.fact.Heartbeat;
import dev.parallax.core.fact.Report;
import dev.parallax.core.incident.BlindSpot;
import dev.parallax.core.json.Json;
import dev.parallax.core.watch.Target;
import dev.parallax.core.watch.Vantage;
import dev.parallax.diagnosis.store.IncidentStore;
import dev.parallax.diagnosis.store.Outbox;
import dev.parallax.diagnosis.store.Samples;
import dev.parallax.diagnosis.store.VantageStore;
import dev.parallax.engine.incident.IncidentChange;
import dev.parallax.messaging.kafka.EventPublisher;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.common.http.TestHTTPResource;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.awaitility.core.ConditionFactory;
import org.eclipse.microprofile.config.ConfigProvider;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The service between real Kafka and PostgreSQL. */
@QuarkusTest
@QuarkusTestResource(Backends.class)
class ServiceTest {
    @TestHTTPResource
    URI base;

    @Inject
    Jdbi jdbi;

    @Inject
    EventPublisher publisher;

    @Inject
    Outbox outbox;

    private ApiClient api;

    @BeforeEach
    void connect() {
        api = new ApiClient(base);
    }

    @Test
    void answersShowAtTheVantagesWhereTheyAreExpected() {
        report(heartbeat("outside", Vantage.Kind.PUBLIC));
        report(heartbeat("inside", Vantage.Kind.VPC));
        report(heartbeat("new-inside", Vantage.Kind.VPC));
        publisher
                .publish(
                        Topic.OBSERVATIONS,
                        "inside",
                        new Observations(List.of(
                                new Report(answer("outside", "db.example.com", "192.0.2.9"), at(0), null),
                                new Report(answer("inside", "db.example.com", "10.0.0.1"), at(0), null),
                                new Report(answer("inside", "db.example.com", "10.0.0.2"), at(1), null))))
                .join();

        soon().untilAsserted(() -> {
            JsonNode items = api.get("/api/v1/targets?name=DB.exam").path("items");
            assertThat(items).hasSize(1);
            assertThat(items.findValuesAsText("vantage")).containsExactly("inside");
            assertThat(items.at("/0/results/0/answers/0").asText()).isEqualTo("10.0.0.2");
            assertThat(items.at("/0/awaiting")).map(JsonNode::asText).containsExactly("new-inside");
        });
        JsonNode latest = api.get("/api/v1/targets/DB.example.com.?limit=1").path("history");
        JsonNode earlier = api.get("/api/v1/targets/db.example.com?cursor="
                        + latest.path("next").asText())
                .path("history");
        assertThat(latest.findValuesAsText("after")).containsExactly("10.0.0.2");
        assertThat(earlier.findValuesAsText("after")).containsExactly("10.0.0.1", "192.0.2.9");
    }

    @Test
    void aVantageIsSilentOnceItsHeartbeatIsOld() {
        report(heartbeat("lively", Vantage.Kind.PUBLIC));
        jdbi.useHandle(handle -> new VantageStore()
                .replaceBlindSpots(handle, Map.of("lively", List.of(new BlindSpot("aws-prod", "access denied")))));
        Instant longAgo = Instant.now().minus(Heartbeat.PATIENCE).minusSeconds(1);
        jdbi.useHandle(handle -> Samples.store(
                handle, List.of(new Report(heartbeat("quiet", Vantage.Kind.PUBLIC), longAgo, null)), longAgo));

        soon().untilAsserted(() -> assertThat(api.walk("/api/v1/vantages?limit=1"))
                .map(vantage -> vantage.path("name").asText() + " "
                        + vantage.path("status").asText() + " " + vantage.findValuesAsText("source"))
                .containsSubsequence("lively alive [aws-prod]", "quiet silent []"));
    }

    @Test
    void onlyASilentVantageCanBeRetired() {
        Instant now = Instant.now();
        Instant longAgo = now.minus(Heartbeat.PATIENCE).minusSeconds(1);
        jdbi.useHandle(handle -> {
            Samples.store(handle, List.of(new Report(heartbeat("gone", Vantage.Kind.PUBLIC), longAgo, null)), longAgo);
            Samples.store(handle, List.of(new Report(heartbeat("running", Vantage.Kind.PUBLIC), now, null)), now);
        });

        assertThat(api.send("DELETE", "/api/v1/vantages/gone").statusCode()).isEqualTo(204);

        assertThat(api.problem("DELETE", "/api/v1/vantages/gone").status()).isEqualTo(404);
        assertThat(api.problem("DELETE", "/api/v1/vantages/running").status()).isEqualTo(409);
        assertThat(api.problem("GET", "/api/v1/vantages/running").detail()).contains("takes DELETE");
        assertThat(api.get("/api/v1/vantages").findValuesAsText("name"))
                .contains("running")
                .doesNotContain("gone");
    }

    @Test
    void targetsFollowTheFileAndSurviveABadEdit() throws IOException {
        Path file = Path.of(setting("parallax.config"));
        Target added = target("added.example.com", 30);
        try (LogWatch log = new LogWatch();
                TopicReader<Target> targets = read(Topic.TARGETS)) {
            soon().until(() -> targets.of("extra.example.org A").size() == 1);

            Files.writeString(file, "targgets: [www.example.com]");
            soon().until(() -> log.saw("targgets"));
            Files.writeString(file, Backends.CONFIGURATION + "  - added.example.com\n");
            soon().until(() -> targets.of(added.id()).equals(List.of(Optional.of(added))));
            Files.writeString(file, Backends.CONFIGURATION);
            soon().until(() -> targets.of(added.id()).equals(List.of(Optional.of(added), Optional.empty())));

            assertThat(targets.of("www.example.com A")).hasSize(1);
        }
        assertThat(api.walk("/api/v1/targets?limit=2"))
                .map(target -> target.path("name").asText())
                .containsExactly("db.example.com", "extra.example.org", "www.example.com");
    }

    @Test
    void anAlertReachesKafkaAndItsDeliveryTheTimeline() {
        Samples.Draft draft = incident("told.example");
        IncidentChange opened = draft.change(OPENED, null);
        IncidentChange resolved = draft.resolvedAt(9).change(RESOLVED, "Recovered");
        apply(opened, resolved);
        outbox.wake();

        try (TopicReader<IncidentEvent> events = read(Topic.INCIDENTS)) {
            soon().untilAsserted(() -> assertThat(events.of(draft.id.toString()))
                    .map(event -> event.orElseThrow().incident())
                    .containsExactly(opened.incident(), resolved.incident()));
        }
        publisher
                .publish(
                        Topic.DELIVERIES,
                        draft.id.toString(),
                        new DeliveryEvent(
                                UUID.randomUUID(),
                                draft.id,
                                OPENED,
                                "ops",
                                DeliveryEvent.Result.DELIVERED,
                                1,
                                null,
                                at(1),
                                false))
                .join();

        String path = "/api/v1/incidents/" + draft.id;
        soon().untilAsserted(() ->
                assertThat(api.get(path).findValuesAsText("kind")).containsExactly("opened", "delivery", "resolved"));
        assertThat(((ObjectNode) api.get(path)).without("timeline").toString())
                .isEqualTo(Json.write(resolved.incident()));
    }

    @Test
    void aDatabaseOutageIsA503AndLosesNoFact() {
        String database = jdbi.withHandle(handle ->
                handle.select("select current_database()").mapTo(String.class).one());
        String url = setting("quarkus.datasource.jdbc.url").replace("/" + database, "/postgres");
        try (LogWatch log = new LogWatch();
                Handle admin = Jdbi.open(
                        url, setting("quarkus.datasource.username"), setting("quarkus.datasource.password"))) {
            admin.execute("alter database \"" + database + "\" allow_connections false");
            try {
                soon().until(() -> admin.select(
                                "select pg_terminate_backend(pid) from pg_stat_activity where datname = ?", database)
                        .mapTo(boolean.class)
                        .list()
                        .isEmpty());
                report(heartbeat("during-outage", Vantage.Kind.PUBLIC));

                assertThat(api.problem("GET", "/api/v1/incidents").status()).isEqualTo(503);
                soon().until(() -> log.saw("Storing events"));
            } finally {
                admin.execute("alter database \"" + database + "\" allow_connections true");
            }
        }

        soon().untilAsserted(() ->
                assertThat(api.get("/api/v1/vantages").findValuesAsText("name")).contains("during-outage"));
        soon().untilAsserted(() ->
                assertThat(api.send("GET", "/q/health").statusCode()).isEqualTo(200));
    }

    private void report(Fact fact) {
        publisher
                .publish(Topic.FACTS, fact.key(), new Report(fact, Instant.now(), null))
                .join();
    }

    private void apply(IncidentChange... changes) {
        jdbi.useHandle(handle -> new IncidentStore().apply(handle, List.of(changes)));
    }

    private static <T> TopicReader<T> read(Topic<T> topic) {
        return new TopicReader<>(setting("kafka.bootstrap.servers"), topic);
    }

    private static String setting(String name) {
        return ConfigProvider.getConfig().getValue(name, String.class);
    }

    private static ConditionFactory soon() {
        return await().atMost(Duration.ofSeconds(60)).pollInSameThread();
    }
}
