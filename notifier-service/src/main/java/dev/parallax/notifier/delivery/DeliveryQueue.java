package dev.parallax.notifier.delivery;

import dev.parallax.core.event.DeliveryEvent;
import dev.parallax.core.event.IncidentEvent;
import dev.parallax.core.json.Json;
import dev.parallax.notifier.channel.Channel;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/** The stored deliveries. A claim is a lease, so no connection is held while a receiver takes its time. */
final class DeliveryQueue {
    static final Duration LEASE = Channel.TIME_LIMIT.plusSeconds(5);

    private final Jdbi database;
    private final InstantSource clock;

    DeliveryQueue(Jdbi database, InstantSource clock) {
        this.database = database;
        this.clock = clock;
    }

    /** How many deliveries wait for each receiver that has any. */
    Map<String, Integer> backlog() {
        return database.withHandle(
                handle -> handle.select("SELECT receiver, count(*) FROM notifier.delivery GROUP BY receiver")
                        .map((row, context) -> Map.entry(row.getString(1), row.getInt(2)))
                        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    /** The receiver's longest-due delivery that is first in line for its incident, unless the receiver must rest. */
    Optional<Delivery> claim(String receiver, Duration pace) {
        return database.inTransaction(handle -> {
            handle.execute("INSERT INTO notifier.pace (receiver) VALUES (?) ON CONFLICT DO NOTHING", receiver);
            boolean ready = handle.select(
                            "SELECT ready_at <= ? FROM notifier.pace WHERE receiver = ? FOR UPDATE",
                            clock.instant(),
                            receiver)
                    .mapTo(Boolean.class)
                    .one();
            Optional<Delivery> claimed = ready ? claimNext(handle, receiver) : Optional.empty();
            if (claimed.isPresent()) {
                rest(handle, receiver, pace);
            }
            return claimed;
        });
    }

    /** As {@link #claim}, for a delivery that will not be sent and so need not wait for the receiver. */
    Optional<Delivery> claimToGiveUp(String receiver) {
        return database.inTransaction(handle -> claimNext(handle, receiver));
    }

    private Optional<Delivery> claimNext(Handle handle, String receiver) {
        Instant now = clock.instant();
        return handle.createQuery("""
                UPDATE notifier.delivery AS claimed SET attempts = attempts + 1, due_at = :until
                FROM notifier.follower
                WHERE (follower.incident, follower.receiver) = (claimed.incident, claimed.receiver) AND claimed.id = (
                    SELECT id FROM notifier.delivery AS candidate
                    WHERE receiver = :receiver AND due_at <= :now AND NOT EXISTS (
                        SELECT FROM notifier.delivery AS earlier
                        WHERE (earlier.incident, earlier.receiver) = (candidate.incident, candidate.receiver)
                          AND earlier.position < candidate.position)
                    ORDER BY due_at, position LIMIT 1 FOR UPDATE SKIP LOCKED)
                RETURNING id, event, informed, attempts, queued_at
                """)
                .bind("receiver", receiver)
                .bind("now", now)
                .bind("until", now.plus(LEASE))
                .map((row, context) -> new Delivery(
                        row.getObject("id", UUID.class),
                        receiver,
                        Json.read(row.getString("event"), IncidentEvent.class),
                        row.getBoolean("informed"),
                        row.getInt("attempts"),
                        row.getTimestamp("queued_at").toInstant()))
                .findOne();
    }

    /** Schedules the next attempt, and keeps all other deliveries from the receiver for the pause that it asked for. */
    void postpone(Delivery delivery, Duration delay, Duration pause) {
        database.useTransaction(handle -> {
            rest(handle, delivery.receiver(), pause);
            handle.execute(
                    "UPDATE notifier.delivery SET due_at = ? WHERE id = ? AND attempts = ?",
                    clock.instant().plus(delay),
                    delivery.id(),
                    delivery.claim());
        });
    }

    /** Swaps the delivery for its result. False if its claim was taken over, which leaves it to the new holder. */
    boolean finish(Delivery delivery, DeliveryEvent result) {
        return database.inTransaction(handle -> {
            if (handle.execute(
                            "DELETE FROM notifier.delivery WHERE id = ? AND attempts = ?",
                            delivery.id(),
                            delivery.claim())
                    == 0) {
                return false;
            }
            if (result.result() == DeliveryEvent.Result.DELIVERED) {
                handle.execute(
                        "UPDATE notifier.follower SET informed = true WHERE incident = ? AND receiver = ?",
                        result.incident(),
                        delivery.receiver());
            }
            Results.add(handle, result);
            return true;
        });
    }

    private void rest(Handle handle, String receiver, Duration time) {
        if (!time.isZero()) {
            handle.execute(
                    "UPDATE notifier.pace SET ready_at = greatest(ready_at, ?) WHERE receiver = ?",
                    clock.instant().plus(time),
                    receiver);
        }
    }
}
