package dev.parallax.diagnosis.store;

import com.google.common.collect.Comparators;
import dev.parallax.core.dns.Name;
import dev.parallax.core.event.Silence;
import dev.parallax.core.incident.Incident;
import dev.parallax.core.json.Json;
import dev.parallax.engine.text.Words;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Which silences have covered each incident and when, for its timeline. */
public final class SilenceCovers {

    /** @param end the silence's, which may have been ended early */
    private record Cover(
            Silence silence,
            Instant end,
            Instant since,
            @Nullable Instant until,
            boolean closed) {
        static Cover read(ResultSet row) throws SQLException {
            Timestamp until = row.getTimestamp("until");
            return new Cover(
                    Json.read(row.getString("silence"), Silence.class),
                    row.getTimestamp("ends_at").toInstant(),
                    row.getTimestamp("since").toInstant(),
                    until == null ? null : until.toInstant(),
                    row.getBoolean("closed"));
        }

        Stream<TimelineEntry> entries() {
            Instant start = Comparators.max(since, silence.start());
            Instant stop = until == null ? end : Comparators.min(until, end);
            if (!start.isBefore(stop)) {
                return Stream.empty();
            }
            TimelineEntry silenced = new TimelineEntry(
                    start,
                    TimelineEntry.Kind.SILENCED,
                    "Silenced" + (silence.by() == null ? "" : " by " + silence.by()) + " until "
                            + Words.time(silence.until()) + (silence.reason() == null ? "." : ": " + silence.reason()),
                    null);
            if (stop.isBefore(end) && closed) {
                return Stream.of(silenced);
            }
            String why = stop.isBefore(end)
                    ? "The silence no longer covers all of it."
                    : end.isBefore(silence.until()) ? "The silence was ended early." : "The silence ran out.";
            return Stream.of(silenced, new TimelineEntry(stop, TimelineEntry.Kind.UNSILENCED, why, null));
        }
    }

    /** Those that are planned or in force, the soonest to end first. */
    public List<Silence> silences(Handle handle, Instant now) {
        return handle.createQuery(
                        "select silence from silences where published and ends_at > :now order by ends_at, id")
                .bind("now", now)
                .map(Columns.json("silence", Silence.class))
                .list();
    }

    public void begin(Handle handle, UUID incident, UUID silence, Instant at) {
        handle.execute(
                "insert into silence_covers (incident, silence, since) values (?, ?, ?) on conflict do nothing",
                incident,
                silence,
                at);
    }

    /** Brings an incident's covers in line with its new state. */
    void follow(Handle handle, Incident incident, List<Name> names, List<Silence> silences) {
        if (silences.isEmpty()) {
            return;
        }
        boolean closed = incident.status() == Incident.Status.RESOLVED;
        List<UUID> covering = silences.stream()
                .filter(silence -> !closed && silence.match().coversAll(incident, names))
                .map(Silence::id)
                .toList();
        // PostgreSQL keeps microseconds, and a time that is rounded down would sort before the change that caused it.
        Instant at = incident.updatedAt().plusNanos(999).truncatedTo(ChronoUnit.MICROS);
        handle.createUpdate("""
      update silence_covers set until = :at, closed = :closed
      where incident = :id and until is null and silence <> all(cast(:covering as uuid[]))
      """)
                .bind("at", at)
                .bind("closed", closed)
                .bind("id", incident.id())
                .bind("covering", covering.stream().map(UUID::toString).toArray(String[]::new))
                .execute();
        covering.forEach(silence -> begin(handle, incident.id(), silence, at));
    }

    /** The starts and ends that have come to pass. */
    List<TimelineEntry> entries(Handle handle, UUID incident, Instant now) {
        return handle.select("""
      select silences.silence, ends_at, since, until, closed
      from silence_covers join silences on silences.id = silence_covers.silence where incident = ? order by since
      """, incident).map((row, context) -> Cover.read(row)).list().stream()
                .flatMap(Cover::entries)
                .filter(entry -> !entry.at().isAfter(now))
                .toList();
    }
}
