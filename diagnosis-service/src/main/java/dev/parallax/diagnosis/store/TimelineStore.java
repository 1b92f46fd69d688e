package dev.parallax.diagnosis.store;

import dev.parallax.core.event.DeliveryEvent;
import dev.parallax.core.json.Json;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.PreparedBatch;

/** What happened to each incident. */
@Singleton
public class TimelineStore {
    /** Oldest first. */
    public List<TimelineEntry> of(Handle handle, UUID incident) {
        return handle
                .createQuery("select entry from timeline where incident = :incident order by id")
                .bind("incident", incident)
                .map(Columns.json("entry", TimelineEntry.class))
                .list()
                .stream()
                .sorted(Comparator.comparing(TimelineEntry::at))
                .toList();
    }

    /** With the starts and ends of its silences so far. Time brings those about, so they are not stored as entries. */
    public List<TimelineEntry> withSilences(Handle handle, UUID incident, Instant now) {
        return Stream.concat(of(handle, incident).stream(), new SilenceCovers().entries(handle, incident, now).stream())
                .sorted(Comparator.comparing(TimelineEntry::at))
                .toList();
    }

    /** Passes over a delivery that is already recorded, or whose incident is unknown. */
    public void addDeliveries(Handle handle, List<DeliveryEvent> deliveries) {
        try (PreparedBatch batch = handle.prepareBatch("""
                insert into timeline (incident, delivery, entry)
                select id, :delivery, :entry from incidents where id = :incident
                on conflict (delivery) do nothing
                """)) {
            for (DeliveryEvent delivery : deliveries) {
                TimelineEntry entry =
                        new TimelineEntry(delivery.timestamp(), TimelineEntry.Kind.DELIVERY, null, delivery);
                batch.bind("incident", delivery.incident())
                        .bind("delivery", delivery.id())
                        .bind("entry", Json.write(entry))
                        .add();
            }
            batch.execute();
        }
    }

    void add(Handle handle, UUID incident, TimelineEntry entry) {
        handle.createUpdate("insert into timeline (incident, entry) values (:incident, :entry)")
                .bind("incident", incident)
                .bind("entry", Json.write(entry))
                .execute();
    }
}
