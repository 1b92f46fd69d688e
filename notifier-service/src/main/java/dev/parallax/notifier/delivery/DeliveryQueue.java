package dev.parallax.notifier.delivery;

import dev.parallax.channels.send.Alert;
import dev.parallax.channels.send.Attempt;
import dev.parallax.channels.send.Channel;
import dev.parallax.channels.silence.Silences;
import dev.parallax.core.event.DeliveryEvent;
import dev.parallax.core.event.IncidentEvent;
import dev.parallax.core.incident.Incident;
import dev.parallax.core.json.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/** The stored deliveries. A claim is a lease, so no connection is held while a receiver takes its time. */
final class DeliveryQueue {
    static final Duration LEASE = Channel.TIME_LIMIT.plusSeconds(5);

    private static final int LARGEST_DIGEST = 500;
    private static final String ANY = "true";
    private static final String OUTSIDE_THREADS = "receipt IS NULL";
    private static final String IN_THREADS = "receipt IS NOT NULL";
    /** Due, and first in line for its incident. */
    private static final String READY = """
            FROM notifier.delivery AS candidate JOIN notifier.follower USING (incident, receiver)
            WHERE receiver = :receiver AND due_at <= :now AND NOT EXISTS (
                SELECT FROM notifier.delivery AS earlier
                WHERE (earlier.incident, earlier.receiver) = (candidate.incident, candidate.receiver)
                  AND earlier.position < candidate.position)
            """;

    private final Jdbi database;
    private final InstantSource clock;

    DeliveryQueue(Jdbi database, InstantSource clock) {
        this.database = database;
        this.clock = clock;
    }

    /** For each receiver that has any deliveries, how many of them are not repeats. */
    Map<String, Integer> backlog() {
        return database.withHandle(handle -> handle.select(
                        "SELECT receiver, count(*) FILTER (WHERE purpose <> 'repeat') FROM notifier.delivery GROUP BY receiver")
                .map((row, context) -> Map.entry(row.getString(1), row.getInt(2)))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    /** What the receiver's next message is to hold: one delivery, several for a digest, or none while it must rest. */
    List<Delivery> claim(String receiver, Channel channel) {
        return database.inTransaction(handle -> {
            handle.execute("INSERT INTO notifier.pace (receiver) VALUES (?) ON CONFLICT DO NOTHING", receiver);
            List<Delivery> claimed = handle.select(
                            "SELECT spent_until FROM notifier.pace WHERE receiver = ? AND ready_at <= ? FOR UPDATE",
                            receiver,
                            clock.instant())
                    .mapTo(Instant.class)
                    .findOne()
                    .map(spentUntil -> channel instanceof Channel.Digesting
                            ? claimWithin(new MessageBudget(spentUntil), handle, receiver)
                            : claimNext(handle, receiver, ANY, 1))
                    .orElse(List.of());
            if (!claimed.isEmpty()) {
                rest(handle, receiver, restAfter(claimed, channel));
            }
            return claimed;
        });
    }

    private static Duration restAfter(List<Delivery> claimed, Channel channel) {
        return claimed.size() > 1 ? MessageBudget.REFILL : channel.pace();
    }

    /** Cancels the rest that a claim began, since nothing of it was sent. A longer pause that the receiver asked for stays. */
    void cancelRest(List<Delivery> claimed, Channel channel) {
        Instant now = clock.instant();
        database.useHandle(handle -> handle.execute(
                "UPDATE notifier.pace SET ready_at = least(ready_at, ?) WHERE receiver = ? AND ready_at <= ?",
                now,
                claimed.get(0).receiver(),
                now.plus(restAfter(claimed, channel))));
    }

    /** Drops a claimed delivery if a silence covers its incident as that now is, and holds the incident until the silence ends. */
    boolean withdrawIfSilenced(Delivery delivery, Silences silences) {
        Instant now = clock.instant();
        if (!delivery.yieldsToSilence() || !silences.isAnyInForce(now)) {
            return false;
        }
        return database.inTransaction(handle -> {
            LatestEventStore latestEvents = new LatestEventStore(handle, now);
            Optional<IncidentEvent> latest =
                    latestEvents.lock(delivery.queued().incident().id());
            Optional<UUID> silence = latest.flatMap(event -> silences.over(event, now, now));
            if (silence.isPresent()
                    && new IncidentSubscribers(handle, now).withdraw(delivery)
                    && latest.get().incident().status() == Incident.Status.OPEN) {
                latestEvents.hold(latest.get(), silence.get());
            }
            return silence.isPresent();
        });
    }

    /** A reply in a thread does not crowd the channel, so it joins no digest and is sent after the other alerts. */
    private List<Delivery> claimWithin(MessageBudget allowance, Handle handle, String receiver) {
        long left = allowance.left(clock.instant());
        int waiting = handle.createQuery("SELECT count(*) " + READY + " AND " + OUTSIDE_THREADS)
                .bind("receiver", receiver)
                .bind("now", clock.instant())
                .mapTo(Integer.class)
                .one();
        return left == 0 || waiting == 0
                ? claimNext(handle, receiver, IN_THREADS, 1)
                : claimNext(handle, receiver, OUTSIDE_THREADS, waiting > left ? LARGEST_DIGEST : 1);
    }

    /** As {@link #claim}, for a delivery that will not be sent and so need not wait for the receiver. */
    Optional<Delivery> claimToGiveUp(String receiver) {
        return database.inTransaction(handle -> claimNext(handle, receiver, ANY, 1)).stream()
                .findFirst();
    }

    private List<Delivery> claimNext(Handle handle, String receiver, String condition, int most) {
        Instant now = clock.instant();
        return handle.createQuery("WITH chosen AS MATERIALIZED (SELECT id, informed, receipt " + READY + " AND "
                        + condition + """

                    ORDER BY purpose = 'repeat', due_at, position LIMIT :most FOR UPDATE OF candidate SKIP LOCKED)
                UPDATE notifier.delivery AS claimed SET attempts = attempts + 1, due_at = :until
                FROM chosen WHERE claimed.id = chosen.id
                RETURNING claimed.id, alert, purpose, informed, receipt, attempts, queued_at
                """)
                .bind("receiver", receiver)
                .bind("now", now)
                .bind("until", now.plus(LEASE))
                .bind("most", most)
                .map((row, context) -> new Delivery(
                        row.getObject("id", UUID.class),
                        receiver,
                        Json.read(row.getString("alert"), Alert.class).withReceipt(row.getString("receipt")),
                        row.getString("purpose").equals("repeat"),
                        row.getBoolean("informed"),
                        row.getInt("attempts"),
                        row.getTimestamp("queued_at").toInstant()))
                .list();
    }

    /** Schedules the next attempt, and keeps all other deliveries from the receiver for the pause that it asked for. */
    void postpone(String receiver, List<Delivery> deliveries, Duration delay, Duration pause) {
        Instant due = clock.instant().plus(delay);
        database.useTransaction(handle -> {
            rest(handle, receiver, pause);
            for (Delivery delivery : deliveries) {
                handle.execute(
                        "UPDATE notifier.delivery SET due_at = ? WHERE id = ? AND attempts = ?",
                        due,
                        delivery.id(),
                        delivery.claim());
            }
        });
    }

    /** Takes one message off the receiver's {@link MessageBudget}. */
    void spend(String receiver) {
        database.useHandle(handle -> handle.execute(
                "UPDATE notifier.pace SET spent_until = greatest(spent_until, ?) + ? * interval '1 s' WHERE receiver = ?",
                clock.instant(),
                MessageBudget.REFILL.toSeconds(),
                receiver));
    }

    /** Swaps the delivery for its result. False if its claim was taken over, which leaves it to the new holder. */
    boolean finish(Delivery delivery, Attempt last, DeliveryEvent result) {
        return database.inTransaction(handle -> {
            // Lock the subscriber's row first, as AlertPlanner does, so that the two cannot deadlock.
            handle.select(
                            "SELECT open FROM notifier.follower WHERE (incident, receiver) = (?, ?) FOR NO KEY UPDATE",
                            result.incident(),
                            delivery.receiver())
                    .mapTo(Boolean.class)
                    .findOne();
            if (handle.execute(
                            "DELETE FROM notifier.delivery WHERE id = ? AND attempts = ?",
                            delivery.id(),
                            delivery.claim())
                    == 0) {
                return false;
            }
            if (last instanceof Attempt.Delivered delivered) {
                handle.createUpdate("""
                        UPDATE notifier.follower SET informed = :open, receipt = coalesce(:receipt, receipt)
                        WHERE (incident, receiver) = (:incident, :receiver)
                        """)
                        .bind("open", !delivery.alert().closes())
                        .bind("receipt", delivered.receipt())
                        .bind("incident", result.incident())
                        .bind("receiver", delivery.receiver())
                        .execute();
            }
            if (!delivery.isRepeat()) {
                ResultOutbox.add(handle, result);
            }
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
