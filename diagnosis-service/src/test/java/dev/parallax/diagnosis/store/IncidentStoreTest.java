package dev.parallax.diagnosis.store;

import static dev.parallax.core.event.IncidentEvent.Type.OPENED;
import static dev.parallax.core.event.IncidentEvent.Type.RESOLVED;
import static dev.parallax.diagnosis.store.Samples.at;
import static dev.parallax.diagnosis.store.Samples.incident;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.parallax.core.dns.Name;
import dev.parallax.core.event.DeliveryEvent;
import dev.parallax.core.event.IncidentEvent;
import dev.parallax.core.event.Topic;
import dev.parallax.core.incident.Acknowledgement;
import dev.parallax.core.incident.Finding;
import dev.parallax.core.incident.Incident;
import dev.parallax.core.incident.Severity;
import dev.parallax.engine.incident.IncidentChange;
import dev.parallax.engine.incident.OpenIncident;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class IncidentStoreTest extends FreshTables {
    private final IncidentStore store = new IncidentStore();
    private final TimelineStore timeline = new TimelineStore();

    @Test
    void anOpenIncidentComesBackAsItWasStored() {
        IncidentChange change = incident("nul\0.example.com")
                .seen(List.of("public"), Map.of("team", List.of("a\0b")))
                .quietly();

        apply(change, incident("example.org").resolvedAt(5).quietly());

        assertThat(store.open(handle)).containsExactly(new OpenIncident(change.incident(), change.tracking()));
    }

    @Test
    void anAcknowledgementOutlastsTheJudgesWritesButNotAReopening() {
        Samples.Draft draft = incident("example.com");
        Acknowledgement given = new Acknowledgement(at(1), "on call", null);
        IncidentChange opening = draft.change(OPENED, null);
        OpenIncidents copy = new OpenIncidents();
        apply(opening);
        assertThat(copy.fetch(handle))
                .extracting(open -> open.incident().acknowledgement())
                .containsOnlyNulls();

        assertThat(store.acknowledge(handle, draft.id, given)).isPresent();
        apply(draft.quietly());
        assertThat(copy.fetch(handle))
                .extracting(open -> open.incident().acknowledgement())
                .containsExactly(given);

        Finding.Key key = new OpenIncident(opening.incident(), opening.tracking()).key();
        assertThat(store.lastClosed(handle, key)).isEmpty();
        apply(draft.resolvedAt(9).change(RESOLVED, null));
        assertThat(store.lastClosed(handle, key))
                .map(closed -> closed.incident().id())
                .contains(draft.id);
        apply(opening);
        assertThat(copy.fetch(handle)).extracting(OpenIncident::incident).containsExactly(opening.incident());
    }

    @Test
    void anEventCarriesTheNamesThatItsIncidentHasNoRoomFor() throws InterruptedException {
        apply(incident("example.com")
                .naming(IntStream.range(0, 600)
                        .mapToObj(i -> "n" + i + ".example.com")
                        .toArray(String[]::new))
                .change(OPENED, null));

        assertThat(Topic.INCIDENTS.decode(drain(Topic.INCIDENTS).get(0).event()).names())
                .hasSize(600)
                .doesNotHaveDuplicates();
    }

    @Test
    void onlyAlertsAreNumberedAndPublished() throws InterruptedException {
        Samples.Draft draft = incident("example.com");

        apply(draft.change(OPENED, null), draft.quietly(), draft.change(null, "Repaired"));
        apply(draft.resolvedAt(9).change(RESOLVED, "Recovered"));

        List<OutboxStore.Row> rows = drain(Topic.INCIDENTS);
        assertThat(rows).extracting(OutboxStore.Row::key).containsOnly(draft.id.toString());
        assertThat(rows)
                .map(row -> Topic.INCIDENTS.decode(row.event()))
                .extracting(IncidentEvent::sequence, IncidentEvent::type, IncidentEvent::timestamp)
                .containsExactly(tuple(1, OPENED, at(0)), tuple(2, RESOLVED, at(9)));
        assertThat(timeline.of(handle, draft.id))
                .containsExactly(
                        new TimelineEntry(at(0), TimelineEntry.Kind.OPENED, null, null),
                        new TimelineEntry(at(0), TimelineEntry.Kind.NOTE, "Repaired", null),
                        new TimelineEntry(at(9), TimelineEntry.Kind.RESOLVED, "Recovered", null));
    }

    @Test
    void aSecondOpenIncidentOfOneCauseIsRefusedWithAllThatCameWithIt() throws InterruptedException {
        apply(incident("example.com").quietly());

        assertThatThrownBy(() -> apply(
                        incident("example.org").change(OPENED, null),
                        incident("example.com").change(OPENED, null)))
                .hasMessageContaining("one_open_incident_per_cause");

        assertThat(store.open(handle)).hasSize(1);
        assertThat(drain(Topic.INCIDENTS)).isEmpty();
    }

    @Test
    void anotherScopeIsAnotherIncident() {
        apply(
                incident("example.com").quietly(),
                incident("example.com")
                        .of("lame-delegation", "Z1", Severity.CRITICAL)
                        .quietly());

        assertThat(store.open(handle)).hasSize(2);
    }

    @Test
    void aSuccessorMayFollowInTheSameList() {
        Samples.Draft old = incident("example.com");
        Samples.Draft successor = incident("example.com");
        apply(old.quietly());

        apply(old.supersededBy(successor).change(RESOLVED, null), successor.change(OPENED, null));

        assertThat(store.find(handle, old.id)).map(Incident::supersededBy).contains(successor.id);
        assertThat(store.open(handle)).extracting(open -> open.incident().id()).containsExactly(successor.id);
    }

    @Test
    void namesAreReplaced() {
        Samples.Draft draft = incident("example.com");

        apply(draft.naming("a.example.com", "b.example.com").quietly());
        apply(draft.naming("c.example.com", "b.example.com", "c.example.com").quietly());

        assertThat(store.names(handle, draft.id, "", 10))
                .map(Name::text)
                .containsExactly("b.example.com", "c.example.com");
    }

    @Test
    void aClockThatIsBehindCanStillResolve() {
        Samples.Draft draft = incident("example.com").openedAt(10);

        apply(draft.quietly(), draft.resolvedAt(5).quietly());

        assertThat(store.open(handle)).isEmpty();
    }

    @Test
    void aDeliveryIsRecordedOnceAndOnlyForAKnownIncident() {
        Samples.Draft draft = incident("example.com");
        apply(draft.change(OPENED, null), draft.resolvedAt(9).change(RESOLVED, null));
        DeliveryEvent delivery = delivery(draft.id);

        timeline.addDeliveries(handle, List.of(delivery, delivery(UUID.randomUUID()), delivery));
        timeline.addDeliveries(handle, List.of());

        assertThat(timeline.of(handle, draft.id))
                .extracting(TimelineEntry::delivery)
                .containsExactly(null, delivery, null);
    }

    private static DeliveryEvent delivery(UUID incident) {
        return new DeliveryEvent(
                UUID.randomUUID(), incident, OPENED, "ops", DeliveryEvent.Result.DELIVERED, 1, null, at(1), false);
    }

    private void apply(IncidentChange... changes) {
        store.apply(handle, List.of(changes));
    }
}
