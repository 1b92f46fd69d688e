package dev.parallax.diagnosis.api;

import static dev.parallax.core.event.IncidentEvent.Type.ACKNOWLEDGED;
import static dev.parallax.diagnosis.store.Samples.incident;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.parallax.core.config.Route;
import dev.parallax.core.event.IncidentEvent;
import dev.parallax.core.event.Silence;
import dev.parallax.core.event.Topic;
import dev.parallax.core.json.Json;
import dev.parallax.diagnosis.http.JsonBodyReader;
import dev.parallax.diagnosis.http.Problem;
import dev.parallax.diagnosis.silence.SilenceRequest;
import dev.parallax.diagnosis.silence.SilenceStore;
import dev.parallax.diagnosis.store.IncidentStore;
import dev.parallax.diagnosis.store.Samples;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.common.http.TestHTTPResource;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.ConfigProvider;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Acknowledgements and silences, from the request to the notifier's topics. */
@QuarkusTest
@QuarkusTestResource(Backends.class)
class MutingTest {
    private static final String SILENCES = "/api/v1/silences";
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    @TestHTTPResource
    URI base;

    @Inject
    Jdbi jdbi;

    private ApiClient api;

    @BeforeEach
    void connect() {
        api = new ApiClient(base);
    }

    @Test
    void theFirstAcknowledgementStandsAndReachesTheNotifier() {
        Samples.Draft draft = incident("acknowledged.example");
        String path = store(draft);

        JsonNode first = api.body(api.post(path, "{\"by\": \"Zoë\", \"note\": \"on it\"}"), 200);

        assertThat(first.at("/acknowledgement/by").asText()).isEqualTo("Zoë");
        assertThat(api.body(api.post(path, "{\"by\": \"another\"}"), 200)).isEqualTo(first);
        assertThat(api.get("/api/v1/incidents/" + draft.id).findValuesAsText("kind"))
                .containsExactly("acknowledged");
        try (TopicReader<IncidentEvent> events = read(Topic.INCIDENTS)) {
            await().atMost(PATIENCE)
                    .pollInSameThread()
                    .untilAsserted(() -> assertThat(events.of(draft.id.toString()))
                            .map(event -> event.orElseThrow().type())
                            .containsExactly(ACKNOWLEDGED));
        }
    }

    @Test
    void anAcknowledgementNeedsNoBody() {
        String path = store(incident("bare.example"));

        assertThat(api.body(api.send("POST", path), 200)
                        .at("/acknowledgement/at")
                        .isTextual())
                .isTrue();
        assertThat(api.post(path, "").statusCode()).isEqualTo(200);
        assertThat(api.send("POST", path, BodyPublishers.noBody(), "Content-Type", "application/x-www-form-urlencoded")
                        .statusCode())
                .isEqualTo(200);
    }

    @Test
    void aResolvedIncidentCannotBeAcknowledged() {
        assertThat(api.problem("POST", store(incident("over.example").resolvedAt(1)))
                        .status())
                .isEqualTo(409);
    }

    @Test
    void aSilenceIsPublishedAndWithdrawn() {
        Silence silence = silence("2999-01-01T01:00:00+01:00");
        String id = silence.id().toString();

        assertThat(silence.until()).isEqualTo("2999-01-01T00:00:00Z");
        assertThat(silence.match().name()).containsExactly("*.muted.example");
        assertThat(api.get(SILENCES).findValuesAsText("id")).contains(id);
        assertThat(api.send("DELETE", SILENCES + "/" + id).statusCode()).isEqualTo(204);
        assertThat(api.send("DELETE", SILENCES + "/" + id).statusCode()).isEqualTo(204);
        assertThat(api.get(SILENCES).findValuesAsText("id")).doesNotContain(id);
        try (TopicReader<Silence> topic = read(Topic.SILENCES)) {
            await().atMost(PATIENCE)
                    .pollInSameThread()
                    .untilAsserted(
                            () -> assertThat(topic.of(id)).containsExactly(Optional.of(silence), Optional.empty()));
        }
    }

    @Test
    void aPlannedSilenceKeepsItsStartAndItsAuthor() {
        Silence planned = Json.convert(api.body(api.post(SILENCES, """
      {"match": {"vantageLabels": {"env": "staging"}}, "by": "Zoë",
       "from": "2997-01-01T00:00:00Z", "until": "2997-01-01T02:00:00Z"}"""), 201), Silence.class);

        assertThat(planned.from()).isEqualTo("2997-01-01T00:00:00Z");
        assertThat(planned.by()).isEqualTo("Zoë");
        assertThat(planned.match().vantageLabels()).containsEntry("env", "staging");
        assertThat(api.walk(SILENCES + "?limit=100"))
                .map(item -> Json.convert(item, Silence.class))
                .contains(planned);
    }

    @Test
    void anExpiredSilenceIsWithdrawn() {
        Route.Match match = silence("2999-01-01T00:00:00Z").match();
        Instant ended = Instant.now().minusSeconds(1);
        Silence silence = jdbi.withHandle(handle -> new SilenceStore()
                .create(handle, new SilenceRequest(match, null, ended, null, null), ended.minusSeconds(60)));

        try (TopicReader<Silence> topic = read(Topic.SILENCES)) {
            await().atMost(PATIENCE)
                    .pollInSameThread()
                    .untilAsserted(() -> assertThat(topic.of(silence.id().toString()))
                            .containsExactly(Optional.of(silence), Optional.empty()));
        }
    }

    @Test
    void silencesThatEndTogetherArePagedWithoutLoss() {
        List<Silence> made =
                Stream.generate(() -> silence("2998-01-01T00:00:00Z")).limit(9).toList();

        assertThat(api.walk(SILENCES + "?limit=2"))
                .map(item -> Json.convert(item, Silence.class))
                .doesNotHaveDuplicates()
                .containsAll(made);
    }

    @Test
    void aBadBodyGetsAProblemDocument() {
        assertThat(api.problem(api.post(SILENCES, "{\"mtach\": {}}")).detail()).contains("'mtach' is not a field");
        assertThat(api.problem(api.post(SILENCES, "{\"match\": {}, \"until\": \"2999-01-01T00:00:00Z\"}"))
                        .detail())
                .contains("match is empty");
        assertThat(api.problem(api.send(
                                "POST",
                                SILENCES,
                                BodyPublishers.ofString("a=b"),
                                "Content-Type",
                                "application/x-www-form-urlencoded"))
                        .status())
                .isEqualTo(415);
    }

    @ParameterizedTest
    @ValueSource(ints = {JsonBodyReader.MOST_BYTES + 1, 900_000, 20_000_000})
    void aLargeBodyIsRefusedWhetherOrNotItsLengthIsDeclared(int size) {
        BodyPublisher declared = BodyPublishers.ofString(" ".repeat(size));

        for (BodyPublisher body : List.of(declared, BodyPublishers.fromPublisher(declared))) {
            Problem problem = api.problem(api.send("POST", SILENCES, body));
            assertThat(problem.status()).isEqualTo(413);
            assertThat(problem.detail()).contains("256 KiB");
        }
    }

    private Silence silence(String until) {
        String body = "{\"match\": {\"name\": \"*.Muted.example.\", \"severity\": [\"warning\"]}, \"until\": \"" + until
                + "\"}";
        return Json.convert(api.body(api.post(SILENCES, body), 201), Silence.class);
    }

    /** Returns where to acknowledge it. */
    private String store(Samples.Draft draft) {
        jdbi.useHandle(handle -> new IncidentStore().apply(handle, List.of(draft.quietly())));
        return "/api/v1/incidents/" + draft.id + "/acknowledgement";
    }

    private static <T> TopicReader<T> read(Topic<T> topic) {
        return new TopicReader<>(ConfigProvider.getConfig().getValue("kafka.bootstrap.servers", String.class), topic);
    }
}
