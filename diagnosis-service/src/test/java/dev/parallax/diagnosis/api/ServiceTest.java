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
import com.google.common.collect.Lists;
import dev.parallax.core.event.DeliveryEvent;
import dev.parallax.core.event.IncidentEvent;
import dev.parallax.core.event.Observations;
import dev.parallax.core.event.Topic;
import dev.parallax.core.fact.Fact;
import dev.parallax.core.fact.Heartbeat;
import dev.parallax.core.fact.Report;
import dev.parallax.core.incident.BlindSpot;
import dev.parallax.core.incident.Incident;
import dev.parallax.core.incident.Severity;
import dev.parallax.core.json.Json;
import dev.parallax.core.watch.Target;
import dev.parallax.core.watch.Vantage;
import dev.parallax.diagnosis.incident.IncidentChange;
import dev.parallax.diagnosis.store.EvidenceStore;
import dev.parallax.diagnosis.store.IncidentStore;
import dev.parallax.diagnosis.store.Outbox;
import dev.parallax.diagnosis.store.Samples;
import dev.parallax.messaging.Publisher;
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
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import org.awaitility.core.ConditionFactory;
import org.eclipse.microprofile.config.ConfigProvider;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The service between real Kafka and PostgreSQL. */
@QuarkusTest
@QuarkusTestResource(Backends.class)
class ServiceTest {
    @TestHTTPResource
    URI base;

    @Inject
    Jdbi jdbi;

    @Inject
    Publisher publisher;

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
        report(heartbeat("lively", Vantage.Kind.PUBLIC, new BlindSpot("aws-prod", "access denied")));
        Instant longAgo = Instant.now().minus(Heartbeat.PATIENCE).minusSeconds(1);
        jdbi.useHandle(handle -> new EvidenceStore()
                .store(handle, List.of(new Report(heartbeat("quiet", Vantage.Kind.PUBLIC), longAgo, null)), longAgo));

        soon().untilAsserted(() -> assertThat(api.walk("/api/v1/vantages?limit=1"))
                .map(vantage -> vantage.path("name").asText() + " "
                        + vantage.path("status").asText() + " " + vantage.findValuesAsText("source"))
                .containsSubsequence("lively alive [aws-prod]", "quiet silent []"));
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
                                at(1)))
                .join();

        String path = "/api/v1/incidents/" + draft.id;
        soon().untilAsserted(() ->
                assertThat(api.get(path).findValuesAsText("kind")).containsExactly("opened", "delivery", "resolved"));
        assertThat(((ObjectNode) api.get(path)).without("timeline").toString())
                .isEqualTo(Json.write(resolved.incident()));
    }

    @Test
    void pagesMissNothingWhenIncidentsOpenInTheSameInstant() {
        List<IncidentChange> changes = IntStream.range(0, 7)
                .mapToObj(i ->
                        incident("paged.example").openedAt(i / 3).resolvedAt(9).quietly())
                .toList();
        apply(changes.toArray(IncidentChange[]::new));

        assertThat(api.walk("/api/v1/incidents?subject=paged.example&limit=2"))
                .map(item -> Json.convert(item, Incident.class))
                .isSortedAccordingTo(Comparator.comparing(Incident::openedAt).reversed())
                .containsExactlyInAnyOrderElementsOf(Lists.transform(changes, IncidentChange::incident));
    }

    @Test
    void namesBeyondTheFirstFiveHundredAreListedAndFound() {
        String[] names = IntStream.range(1000, 1600)
                .mapToObj(i -> "n" + i + ".wide.example")
                .toArray(String[]::new);
        Samples.Draft draft = incident("wide.example").naming(names).resolvedAt(1);
        apply(draft.quietly());

        assertThat(api.walk("/api/v1/incidents/" + draft.id + "/names?limit=500"))
                .map(JsonNode::asText)
                .containsExactly(names);
        assertThat(ids("name=n1599.wide.example")).containsExactly(draft.id.toString());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cause=record-missing",
                "subject=Wanted.Example.",
                "scope=Z1'--",
                "severity=warning",
                "name=API.wanted.example.",
                "vantage=vpc",
                "label=team=a%26b",
                "label=env=prod&label=team=web",
                "since=2030-01-31T13:01:00+01:00",
                "until=2030-01-31T11:59:30Z",
                "status=resolved&severity=warning"
            })
    void eachFilterSelects(String filter) {
        Samples.Draft wanted = incident("wanted.example")
                .of("record-missing", "Z1'--", Severity.WARNING)
                .naming("api.wanted.example")
                .seen(List.of("public", "vpc"), Map.of("team", List.of("a&b", "web"), "env", List.of("prod")))
                .openedAt(-60)
                .resolvedAt(120);
        Samples.Draft other = incident("other.example")
                .seen(List.of("public"), Map.of("env", List.of("prod")))
                .resolvedAt(1);
        apply(wanted.quietly(), other.quietly());

        assertThat(ids(filter)).contains(wanted.id.toString()).doesNotContain(other.id.toString());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GET  | /api/v1/incidents?state=open                   | 400 | it takes status, cause
            GET  | /api/v1/incidents?status=closed                | 400 | one of open, resolved
            GET  | /api/v1/incidents?cause=a&cause=b              | 400 | takes one value
            GET  | /api/v1/incidents?limit=501                    | 400 | from 1 to 500
            GET  | /api/v1/incidents?limit=0                      | 400 | from 1 to 500
            GET  | /api/v1/incidents?limit=many                   | 400 | from 1 to 500
            GET  | /api/v1/incidents?since=yesterday              | 400 | RFC 3339
            GET  | /api/v1/incidents?until=%2B99999-01-01T00:00Z  | 400 | RFC 3339
            GET  | /api/v1/incidents?since=2031-01-01T00:00:00Z&until=2030-01-01T00:00:00Z | 400 | later than until
            GET  | /api/v1/incidents?label=payments               | 400 | key=value
            GET  | /api/v1/incidents?name=a..b                    | 400 | a..b
            GET  | /api/v1/incidents?cursor=abc                   | 400 | the value of next
            GET  | /api/v1/incidents?cursor=YQou                  | 400 | the value of next
            GET  | /api/v1/targets/www.example.com?cursor=YQou    | 400 | the value of next
            GET  | /api/v1/incidents/1-1-1-1-1                    | 400 | a UUID
            GET  | /api/v1/incidents/00000000-0000-0000-0000-000000000000       | 404 | no incident
            GET  | /api/v1/incidents/00000000-0000-0000-0000-000000000000/names | 404 | no incident
            GET  | /api/v1/targets/unwatched.example              | 404 | is not watched
            GET  | /api/v2/incidents                              | 404 | GET / lists them
            POST | /api/v1/incidents                              | 405 | takes GET
            """)
    void aBadRequestIsToldWhatIsAccepted(String method, String path, int status, String advice) {
        Problem problem = api.problem(method, path);

        assertThat(problem.status()).isEqualTo(status);
        assertThat(problem.detail()).contains(advice);
    }

    @Test
    void nulInAFilterIsJustText() {
        assertThat(ids("subject=a%00b")).isEmpty();
        assertThat(api.get("/api/v1/targets?name=%00").path("items")).isEmpty();
    }

    @Test
    void theIndexNamesEveryRoute() {
        JsonNode description =
                Json.read(api.send("GET", "/q/openapi?format=json").body(), JsonNode.class);

        assertThat(api.get("/").findValuesAsText("path"))
                .containsAll(description.path("paths").properties().stream()
                        .map(Map.Entry::getKey)
                        .filter(path -> !path.equals("/"))
                        .toList());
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
        assertThat(api.send("GET", "/q/health").statusCode()).isEqualTo(200);
    }

    private void report(Fact fact) {
        publisher
                .publish(Topic.FACTS, fact.key(), new Report(fact, Instant.now(), null))
                .join();
    }

    private void apply(IncidentChange... changes) {
        jdbi.useHandle(handle -> new IncidentStore().apply(handle, List.of(changes)));
    }

    private List<String> ids(String filter) {
        return api.get("/api/v1/incidents?limit=500&" + filter).findValuesAsText("id");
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
