package dev.parallax.notifier.delivery;

import dev.parallax.channels.routing.Routing;
import dev.parallax.core.config.Configuration;
import dev.parallax.core.event.IncidentEvent;
import dev.parallax.core.json.Json;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jdbi.v3.core.Handle;

/** How long each incident has matched the routes that have a {@code for}. The caller holds the incident's lock. */
final class RouteWaits {
    private static final int DUE_AT_ONCE = 500;

    private final Handle handle;

    private record Matching(Map<String, Instant> since) {}

    RouteWaits(Handle handle) {
        this.handle = handle;
    }

    /** The receivers that the routes give at this time. Starts and ends the incident's waits. */
    Set<String> route(IncidentEvent event, Configuration configuration, Instant at) {
        UUID id = event.incident().id();
        Map<String, Instant> earlier = handle.select(
                        "SELECT matching_since FROM notifier.incident WHERE id = ? AND matching_since IS NOT NULL", id)
                .map((row, context) ->
                        Json.read(row.getString(1), Matching.class).since())
                .findOne()
                .orElse(Map.of());
        Routing routing = Routing.of(event, configuration, earlier, at);
        if (!earlier.isEmpty() || !routing.matchingSince().isEmpty()) {
            handle.createUpdate(
                            "UPDATE notifier.incident SET matching_since = :since, route_due_at = :due WHERE id = :id")
                    .bind("since", Json.write(new Matching(routing.matchingSince())))
                    .bind("due", routing.nextDue())
                    .bind("id", id)
                    .execute();
        }
        return routing.receivers();
    }

    /** Whether one of the incident's waits was over at this time, and has not been acted on. */
    boolean wasDue(UUID incident, Instant at) {
        return handle.select(
                        "SELECT EXISTS (SELECT FROM notifier.incident WHERE id = ? AND route_due_at <= ?)",
                        incident,
                        at)
                .mapTo(Boolean.class)
                .one();
    }

    void end(UUID incident) {
        handle.execute(
                "UPDATE notifier.incident SET matching_since = NULL, route_due_at = NULL WHERE id = ? AND matching_since IS NOT NULL",
                incident);
    }

    boolean isAnyDue(Instant now) {
        return handle.select(
                        "SELECT EXISTS (SELECT FROM notifier.incident WHERE route_due_at <= ? AND closed_at IS NULL)",
                        now)
                .mapTo(Boolean.class)
                .one();
    }

    /** Locks the incidents with a wait that is over, and gives their newest events. */
    List<IncidentEvent> lockDue(Instant now) {
        return handle.select("""
      SELECT event FROM notifier.incident WHERE route_due_at <= ? AND closed_at IS NULL
      ORDER BY route_due_at LIMIT ? FOR UPDATE SKIP LOCKED
      """, now, DUE_AT_ONCE).map(LatestEventStore.EVENT).list();
    }
}
