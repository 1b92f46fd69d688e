package dev.parallax.notifier.delivery;

import dev.parallax.channels.send.Alert;
import dev.parallax.channels.send.Channel;
import dev.parallax.core.incident.Incident;
import dev.parallax.core.json.Json;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jdbi.v3.core.Handle;

/** The receivers that were alerted to each incident, and the queueing of further alerts for them. */
final class IncidentSubscribers {
    private static final String NOTHING_WAITS = """
            NOT EXISTS (SELECT FROM notifier.delivery
                WHERE (delivery.incident, delivery.receiver) = (follower.incident, follower.receiver))
            """;

    private final Handle handle;
    private final Instant now;

    IncidentSubscribers(Handle handle, Instant now) {
        this.handle = handle;
        this.now = now;
    }

    /** Those for whom an opening was queued, and no resolution since. */
    Set<String> of(UUID incident) {
        return handle.select("SELECT receiver FROM notifier.follower WHERE incident = ? AND open", incident)
                .mapTo(String.class)
                .set();
    }

    /** Notes that each of them is owed an update, until one is queued. */
    void oweUpdate(UUID incident) {
        handle.execute("UPDATE notifier.follower SET missed = true WHERE incident = ? AND open", incident);
    }

    Set<String> owedAnUpdate(UUID incident) {
        return handle.select("SELECT receiver FROM notifier.follower WHERE incident = ? AND open AND missed", incident)
                .mapTo(String.class)
                .set();
    }

    void queue(String receiver, Alert alert) {
        UUID incident = alert.incident().id();
        String json = Json.write(alert);
        if (alert.kind().isChange()) {
            handle.execute("""
                    INSERT INTO notifier.follower (incident, receiver, alert, open, changed_at, repeated_at)
                    VALUES (?, ?, ?, ?, ?, ?)
                    ON CONFLICT (incident, receiver) DO UPDATE SET (alert, open, changed_at, repeated_at, missed) =
                        (excluded.alert, excluded.open, excluded.changed_at, excluded.repeated_at, false)
                    """, incident, receiver, json, !alert.closes(), now, now);
        }
        // One that has been tried may be on its way this moment, and must keep its place in the order.
        handle.execute(
                "DELETE FROM notifier.delivery WHERE (incident, receiver) = (?, ?) AND purpose <> 'news' AND attempts = 0",
                incident,
                receiver);
        handle.execute("""
                INSERT INTO notifier.delivery (id, incident, receiver, alert, purpose, queued_at, due_at)
                VALUES (?, ?, ?, ?, 'news', ?, ?) ON CONFLICT DO NOTHING
                """, alert.id(), incident, receiver, json, now, now);
    }

    /**
     * Takes a claimed delivery out of the queue, unless its claim was taken over. A receiver that knows of the incident
     * is then owed an update. One that does not loses the alerts behind it too, and is as if it had never been routed to.
     */
    boolean withdraw(Delivery delivery) {
        UUID incident = delivery.queued().incident().id();
        Optional<String> alert = handle.select(
                        "DELETE FROM notifier.delivery WHERE id = ? AND attempts = ? RETURNING alert",
                        delivery.id(),
                        delivery.claim())
                .mapTo(String.class)
                .findOne();
        if (alert.isEmpty()) {
            return false;
        }
        if (delivery.informed()) {
            // A reminder, or a change with a later one behind it, is not the follower's last change and leaves nothing
            // owed.
            handle.execute(
                    "UPDATE notifier.follower SET missed = true WHERE (incident, receiver, alert) = (?, ?, ?)",
                    incident,
                    delivery.receiver(),
                    alert.get());
        } else {
            // With an old time of change, it is not repeated as a recent resolution is.
            handle.execute(
                    "UPDATE notifier.follower SET open = false, changed_at = 'epoch' WHERE (incident, receiver) = (?, ?)",
                    incident,
                    delivery.receiver());
            handle.execute(
                    "DELETE FROM notifier.delivery WHERE (incident, receiver) = (?, ?)", incident, delivery.receiver());
        }
        return true;
    }

    /** Not while another alert waits, so that reminders do not pile up for a receiver that is away. */
    void remind(String receiver, Incident incident) {
        Alert alert = new Alert(UUID.randomUUID(), Alert.Kind.REMINDER, now, incident, null);
        handle.execute("""
                INSERT INTO notifier.delivery (id, incident, receiver, alert, purpose, queued_at, due_at)
                SELECT ?, incident, receiver, ?, 'reminder', ?, ? FROM notifier.follower
                WHERE (incident, receiver) = (?, ?) AND
                """ + NOTHING_WAITS, alert.id(), Json.write(alert), now, now, incident.id(), receiver);
    }

    void dropReminders(UUID incident) {
        handle.execute(
                "DELETE FROM notifier.delivery WHERE incident = ? AND purpose = 'reminder' AND attempts = 0", incident);
    }

    /** Queues each last change again that is due for it, and tells whether there was any. */
    boolean repeat(String receiver) {
        return handle.createUpdate("""
                WITH due AS (
                    UPDATE notifier.follower SET repeated_at = :now WHERE receiver = :receiver AND incident IN (
                        SELECT incident FROM notifier.follower
                        WHERE receiver = :receiver AND (open OR changed_at > :closedSince) AND repeated_at <= :before AND
                """ + NOTHING_WAITS + """
                        FOR UPDATE SKIP LOCKED)
                    RETURNING incident, alert)
                INSERT INTO notifier.delivery (id, incident, receiver, alert, purpose, queued_at, due_at)
                SELECT gen_random_uuid(), incident, :receiver, alert, 'repeat', :now, :now FROM due
                """)
                        .bind("receiver", receiver)
                        .bind("now", now)
                        .bind("closedSince", now.minus(Channel.Repeating.RESOLVED_FOR))
                        .bind("before", now.minus(Channel.Repeating.PERIOD))
                        .execute()
                > 0;
    }
}
