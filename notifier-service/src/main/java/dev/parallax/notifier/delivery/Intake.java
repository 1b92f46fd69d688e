package dev.parallax.notifier.delivery;

import dev.parallax.core.config.Configuration;
import dev.parallax.core.event.IncidentEvent;
import dev.parallax.core.json.Json;
import dev.parallax.notifier.routing.Routing;
import java.time.InstantSource;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/** Turns events into stored deliveries, once each. */
final class Intake {
    private final Jdbi database;
    private final InstantSource clock;

    Intake(Jdbi database, InstantSource clock) {
        this.database = database;
        this.clock = clock;
    }

    void store(List<IncidentEvent> events, Configuration configuration) {
        database.useTransaction(handle -> {
            for (IncidentEvent event : events) {
                if (advance(handle, event)) {
                    if (event.type() != IncidentEvent.Type.RESOLVED) {
                        Routing.receiversOf(event.incident(), configuration)
                                .forEach(receiver -> follow(handle, event, receiver));
                    }
                    followers(handle, event).forEach(receiver -> queue(handle, event, receiver));
                }
            }
        });
    }

    /** False for a repeated or overtaken event. The row stays locked, so two replicas take an incident's events in turn. */
    private static boolean advance(Handle handle, IncidentEvent event) {
        return handle.execute("""
                INSERT INTO notifier.incident AS taken (id, sequence) VALUES (?, ?)
                ON CONFLICT (id) DO UPDATE SET sequence = excluded.sequence WHERE taken.sequence < excluded.sequence
                """, event.incident().id(), event.sequence()) == 1;
    }

    private static void follow(Handle handle, IncidentEvent event, String receiver) {
        handle.execute(
                "INSERT INTO notifier.follower (incident, receiver) VALUES (?, ?) ON CONFLICT DO NOTHING",
                event.incident().id(),
                receiver);
    }

    private static List<String> followers(Handle handle, IncidentEvent event) {
        return handle.select(
                        "SELECT receiver FROM notifier.follower WHERE incident = ?",
                        event.incident().id())
                .mapTo(String.class)
                .list();
    }

    private void queue(Handle handle, IncidentEvent event, String receiver) {
        handle.createUpdate("""
                INSERT INTO notifier.delivery (id, incident, receiver, event, queued_at, due_at)
                VALUES (:id, :incident, :receiver, :event, :now, :now) ON CONFLICT DO NOTHING
                """)
                .bind("id", Delivery.idOf(event, receiver))
                .bind("incident", event.incident().id())
                .bind("receiver", receiver)
                .bind("event", Json.write(event))
                .bind("now", clock.instant())
                .execute();
    }
}
