package dev.parallax.diagnosis.silence;

import static dev.parallax.diagnosis.store.Samples.at;
import static dev.parallax.diagnosis.store.Samples.incident;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.parallax.core.config.Route;
import dev.parallax.core.event.Silence;
import dev.parallax.core.event.Topic;
import dev.parallax.core.json.Json;
import dev.parallax.diagnosis.store.IncidentStore;
import dev.parallax.diagnosis.store.TestDatabase;
import dev.parallax.engine.incident.IncidentChange;
import java.util.List;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SilenceStoreTest {
    private static final Jdbi JDBI = TestDatabase.create();

    private final Handle handle = JDBI.open();
    private final SilenceStore store = new SilenceStore();

    @AfterEach
    void empty() {
        try (Handle ending = handle) {
            ending.execute("truncate silences");
        }
    }

    @Test
    void aSilenceMatchesByAnyOfAnIncidentsNamesUntilItEnds() {
        IncidentChange wide = incident("wide.example")
                .naming(IntStream.range(1000, 1600)
                        .mapToObj(i -> "n" + i + ".wide.example")
                        .toArray(String[]::new))
                .quietly();
        new IncidentStore().apply(handle, List.of(wide));
        Silence last = create("{\"name\": [\"N1599.*\"]}", 60);
        create("{\"name\": [\"n1600.*\"]}", 60);

        assertThat(store.matching(handle, wide.incident(), at(59))).containsExactly(last);
        assertThat(store.matching(handle, wide.incident(), at(60))).isEmpty();
    }

    @Test
    void onlyActiveSilencesArePublishedAgain() {
        Silence lasting = create("{\"cause\": [\"record-missing\"]}", 100);
        create("{\"cause\": [\"record-missing\"]}", 10);
        handle.execute("delete from outbox");

        store.republish(handle, at(50));

        assertThat(handle.select("select event from outbox").mapTo(String.class).map(Topic.SILENCES::decode))
                .containsExactly(lasting);
    }

    @Test
    void aPatternTakesTheFormOfNames() {
        assertThat(create("{\"name\": [\" *.Bücher.example. \"]}", 60).match().name())
                .containsExactly("*.xn--bcher-kva.example");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}                                | 60 | match is empty
            {"cause": [], "labels": {}}       | 60 | match is empty
            {"cause": ["lame"]}               | 60 | 'lame' is not a cause
            {"subject": [" "]}                | 60 | match.subject has an empty value
            {"name": ["https://example.com"]} | 60 | not a name or a pattern
            {"labels": {"team=a": ""}}        | 60 | holds '='
            {"scope": ["Z1"]}                 | 0  | must be in the future
            """)
    void whatWouldMuteNothingOrEverythingIsRefused(String match, int until, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> create(match, until))
                .withMessageContaining(message);
        assertThat(store.active(handle, at(-1))).isEmpty();
    }

    @Test
    void theLimitCountsActiveSilencesOnly() {
        String match = "{\"scope\": [\"Z1\"]}";
        Silence first = create(match, 60);
        handle.execute(
                "insert into silences select gen_random_uuid(), ends_at, true, silence from silences, generate_series(2, ?)",
                SilenceStore.MOST_ACTIVE);

        assertThatExceptionOfType(SilenceStore.Full.class).isThrownBy(() -> create(match, 60));
        assertThat(store.end(handle, first.id(), at(0))).isTrue();
        Silence next = create(match, 60);
        assertThat(store.active(handle, at(0)))
                .hasSize(SilenceStore.MOST_ACTIVE)
                .contains(next);
    }

    private Silence create(String match, int until) {
        return store.create(handle, Json.read(match, Route.Match.class), at(until), null, at(0));
    }
}
