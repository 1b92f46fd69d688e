package dev.parallax.diagnosis.silence;

import static dev.parallax.diagnosis.store.Samples.at;
import static dev.parallax.diagnosis.store.Samples.incident;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.parallax.core.config.Route;
import dev.parallax.core.event.IncidentEvent;
import dev.parallax.core.event.Silence;
import dev.parallax.core.event.Topic;
import dev.parallax.core.json.Json;
import dev.parallax.diagnosis.store.IncidentStore;
import dev.parallax.diagnosis.store.Samples;
import dev.parallax.diagnosis.store.TestDatabase;
import dev.parallax.diagnosis.store.TimelineStore;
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
            ending.execute("truncate silences, incidents cascade");
        }
    }

    @Test
    void aSilenceCoversOnlyAllOfAnIncidentsNamesUntilItEnds() {
        IncidentChange wide = incident("wide.example")
                .naming(IntStream.range(1000, 1600)
                        .mapToObj(i -> "n" + i + ".wide.example")
                        .toArray(String[]::new))
                .quietly();
        new IncidentStore().apply(handle, List.of(wide));
        Silence last = create("{\"name\": [\"N1*\"]}", 60);
        create("{\"name\": [\"n10*\", \"n11*\", \"n12*\", \"n13*\", \"n14*\"]}", 60);

        assertThat(store.matching(handle, wide.incident(), at(59))).containsExactly(last);
        assertThat(store.matching(handle, wide.incident(), at(60))).isEmpty();
    }

    @Test
    void aPlannedSilenceMutesAndShowsOnlyFromItsStart() {
        Samples.Draft draft = incident("example.com");
        apply(draft.quietly());
        Silence planned = plan(10, 20);

        assertThat(store.matching(handle, draft.quietly().incident(), at(9))).isEmpty();
        assertThat(timeline(draft, 9)).isEmpty();
        assertThat(store.matching(handle, draft.quietly().incident(), at(10))).containsExactly(planned);
        assertThat(timeline(draft, 10)).containsExactly("silenced: Silenced by kim Moving");
        assertThat(timeline(draft, 20))
                .endsWith("unsilenced: The silence ran out.")
                .hasSize(2);
    }

    @Test
    void theTimelineTellsHowASilenceStoppedApplying() {
        Silence silence = plan(0, 60);
        Silence cancelled = plan(30, 60);
        Samples.Draft spreading = incident("spreading.example").openedAt(1);
        Samples.Draft healing = incident("healing.example").openedAt(1);
        Samples.Draft lasting = incident("lasting.example").openedAt(1);
        List.of(spreading, healing, lasting).forEach(draft -> apply(draft.change(IncidentEvent.Type.OPENED, null)));

        apply(spreading.openedAt(2).naming("www.example.com", "api.example.com").quietly());
        apply(healing.resolvedAt(3).change(IncidentEvent.Type.RESOLVED, null));
        store.end(handle, silence.id(), at(4));
        store.end(handle, cancelled.id(), at(4));

        String silenced = "silenced: Silenced by kim Moving";
        assertThat(timeline(spreading, 99))
                .containsExactly("opened", silenced, "unsilenced: The silence no longer covers all of it.");
        assertThat(timeline(healing, 99)).containsExactly("opened", silenced, "resolved");
        assertThat(timeline(lasting, 99))
                .containsExactly("opened", silenced, "unsilenced: The silence was ended early.");
    }

    @Test
    void aSilenceMustStartBeforeItEnds() {
        assertThatIllegalArgumentException().isThrownBy(() -> plan(20, 20)).withMessage("from must be before until");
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
        return store.create(
                handle, new SilenceRequest(Json.read(match, Route.Match.class), null, at(until), null, null), at(0));
    }

    private Silence plan(int from, int until) {
        Route.Match match = Json.read("{\"name\": [\"www.*\"]}", Route.Match.class);
        return store.create(handle, new SilenceRequest(match, at(from), at(until), "kim", "Moving"), at(0));
    }

    private void apply(IncidentChange change) {
        new IncidentStore().apply(handle, List.of(change));
    }

    private List<String> timeline(Samples.Draft draft, int now) {
        return new TimelineStore()
                .withSilences(handle, draft.id, at(now)).stream()
                        .map(entry -> entry.kind().word()
                                + (entry.note() == null
                                        ? ""
                                        : ": " + entry.note().replaceFirst("until .*: ", "")))
                        .toList();
    }
}
