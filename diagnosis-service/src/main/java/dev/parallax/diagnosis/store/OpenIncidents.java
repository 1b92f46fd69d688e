package dev.parallax.diagnosis.store;

import dev.parallax.core.incident.Incident;
import dev.parallax.core.json.Json;
import dev.parallax.engine.incident.IncidentTracking;
import dev.parallax.engine.incident.OpenIncident;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.RowMapper;

/** A copy of the open incidents, of which only the changed rows are read again: one can hold megabytes of names. */
public final class OpenIncidents {
    static final RowMapper<OpenIncident> ROW = (row, context) -> new OpenIncident(
            Json.read(row.getString("incident"), Incident.class),
            Json.read(row.getString("tracking"), IncidentTracking.class));

    /** {@code writer} is the transaction that last wrote the row. */
    private record Version(UUID id, String writer) {}

    private Map<Version, OpenIncident> held = Map.of();

    /** Oldest first. Changes that the same transaction makes between two calls are not noticed. */
    public List<OpenIncident> fetch(Handle handle) {
        Map<Version, OpenIncident> current = new LinkedHashMap<>();
        for (Version version : handle.createQuery(
                        "select id, xmin from incidents where status = 'open' order by opened_at, id")
                .map((row, context) -> new Version(row.getObject("id", UUID.class), row.getString("xmin")))
                .list()) {
            current.put(
                    version,
                    Objects.requireNonNullElseGet(
                            held.get(version),
                            () -> handle.createQuery("select incident, tracking from incidents where id = :id")
                                    .bind("id", version.id)
                                    .map(ROW)
                                    .one()));
        }
        held = current;
        return List.copyOf(current.values());
    }
}
