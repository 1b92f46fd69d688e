package dev.parallax.diagnosis.api;

import static dev.parallax.diagnosis.store.Samples.incident;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import dev.parallax.core.incident.Incident;
import dev.parallax.core.incident.Severity;
import dev.parallax.core.json.Json;
import dev.parallax.diagnosis.http.Problem;
import dev.parallax.diagnosis.store.IncidentStore;
import dev.parallax.diagnosis.store.Samples;
import dev.parallax.engine.incident.IncidentChange;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.common.http.TestHTTPResource;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Paging, filters and errors. Shares its running service with {@link ServiceTest}. */
@QuarkusTest
@QuarkusTestResource(Backends.class)
class RoutesTest {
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
            GET  | /api/v2/incidents                              | 404 | GET /api/v1 lists them
            POST | /api/v1/incidents                              | 405 | takes GET
            PUT  | /api/v1/silences/                              | 405 | takes GET and POST
            GET  | /api/v1/incidents/1/acknowledgement            | 405 | takes POST
            POST | /api/v1/incidents/00000000-0000-0000-0000-000000000000/acknowledgement | 404 | no incident
            DELETE | /api/v1/silences/00000000-0000-0000-0000-000000000000 | 404 | no silence
            """)
    void aBadRequestIsToldWhatIsAccepted(String method, String path, int status, String advice) {
        Problem problem = api.problem(method, path);

        assertThat(problem.status()).isEqualTo(status);
        assertThat(problem.detail()).contains(advice);
    }

    @Test
    void aWrongMethodIsToldTheRightOnes() {
        assertThat(api.send("PUT", "/api/v1/silences").headers().firstValue("Allow"))
                .hasValue("GET, HEAD, OPTIONS, POST");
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

        assertThat(api.get("/api/v1").findValuesAsText("path"))
                .containsAll(description.path("paths").properties().stream()
                        .map(Map.Entry::getKey)
                        .toList());
        assertThat(api.send("GET", "/", BodyPublishers.noBody(), "Accept", "application/json")
                        .body())
                .isEqualTo(api.send("GET", "/api/v1").body());
    }

    @Test
    void theDescriptionIsTheOneInTheRepository() throws IOException {
        new SchemaFile("openapi.json")
                .assertHolds(Json.read(api.send("GET", "/q/openapi?format=json").body(), JsonNode.class));
    }

    @Test
    void theDescriptionAsksForNoBodyAndItsReferencesResolve() {
        JsonNode description =
                Json.read(api.send("GET", "/q/openapi?format=json").body(), JsonNode.class);

        assertThat(description.findValues("get")).isNotEmpty().noneMatch(route -> route.has("requestBody"));
        assertThat(description.findValuesAsText("$ref"))
                .allMatch(ref -> description.at(ref.substring(1)).isObject());
    }

    private void apply(IncidentChange... changes) {
        jdbi.useHandle(handle -> new IncidentStore().apply(handle, List.of(changes)));
    }

    private List<String> ids(String filter) {
        return api.get("/api/v1/incidents?limit=500&" + filter).findValuesAsText("id");
    }
}
