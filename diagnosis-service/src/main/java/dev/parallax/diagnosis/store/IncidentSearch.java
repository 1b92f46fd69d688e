package dev.parallax.diagnosis.store;

import static java.util.stream.Collectors.joining;

import dev.parallax.core.dns.Name;
import dev.parallax.core.incident.Incident;
import dev.parallax.core.incident.Severity;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;

/** One search of the incidents. Each call narrows it. */
public final class IncidentSearch {
    private final List<String> conditions = new ArrayList<>(List.of("true"));
    private final List<Object> arguments = new ArrayList<>();

    public void status(Incident.Status status) {
        where("status = ?", status.word());
    }

    public void cause(String cause) {
        where("cause = ?", Columns.searchable(cause));
    }

    /** Most subjects are names, which match in any case and with a final dot. */
    public void subject(String subject) {
        where(
                "subject in (?, ?)",
                Columns.searchable(subject),
                Columns.searchable(Name.of(subject).text()));
    }

    public void scope(String scope) {
        where("scope = ?", Columns.searchable(scope));
    }

    public void severity(Severity severity) {
        where("severity = ?", severity.word());
    }

    public void name(Name name) {
        where("id in (select incident from incident_names where name = ?)", Columns.searchable(name.text()));
    }

    public void vantage(String vantage) {
        where("vantages @> array[cast(? as text)]", Columns.searchable(vantage));
    }

    /** Takes it as key=value. */
    public void label(String label) {
        where("labels @> array[cast(? as text)]", Columns.searchable(label));
    }

    /** Open at some moment of the range, which includes both of its ends. */
    public void openBetween(Instant since, Instant until) {
        // The second half follows from the first, and lets a scan by time start at the right place.
        where(
                "open_during && tstzrange(?, ?, '[]') and opened_at <= ?",
                Columns.time(since),
                Columns.time(until),
                Columns.time(until));
    }

    /** Listed after the incident of that time and id. */
    public void after(Instant openedAt, UUID id) {
        where("(opened_at, id) < (cast(? as timestamptz), ?)", Columns.time(openedAt), id);
    }

    /** Newest first. */
    public List<Incident> run(Handle handle, int limit) {
        return handle.inTransaction(transaction -> {
            // The best index depends on how rare the values are, which a cached plan cannot know.
            transaction.execute("set local plan_cache_mode = force_custom_plan");
            Query query = transaction.createQuery("select incident from incidents where "
                    + String.join(" and ", conditions) + " order by opened_at desc, id desc limit ?");
            for (int i = 0; i < arguments.size(); i++) {
                query.bind(i, arguments.get(i));
            }
            return query.bind(arguments.size(), limit)
                    .map(Columns.json("incident", Incident.class))
                    .list();
        });
    }

    /**
     * How many of one severity opened in one period.
     *
     * @param period counted from 0
     */
    public record Count(int period, Severity severity, long incidents) {}

    /** Each period begins at one of the starts, which ascend, and the last one includes {@code end}. */
    public List<Count> countOpened(Handle handle, List<Instant> starts, Instant end) {
        // With the severities spelled out, their index answers this without a visit to the table.
        String sql = "select width_bucket(opened_at, cast(? as timestamptz[])) - 1 as period, severity, count(*)"
                + " from incidents where severity in ('info', 'warning', 'critical') and opened_at between ? and ? and "
                + String.join(" and ", conditions) + " group by 1, 2";
        return handle.inTransaction(transaction -> {
            transaction.execute("set local plan_cache_mode = force_custom_plan");
            Query query = transaction
                    .createQuery(sql)
                    .bind(0, starts.stream().map(Instant::toString).collect(joining(",", "{", "}")))
                    .bind(1, starts.get(0))
                    .bind(2, Columns.time(end));
            for (int i = 0; i < arguments.size(); i++) {
                query.bind(3 + i, arguments.get(i));
            }
            return query.map((row, context) -> new Count(
                            row.getInt("period"),
                            Severity.valueOf(row.getString("severity").toUpperCase(Locale.ROOT)),
                            row.getLong("count")))
                    .list();
        });
    }

    private void where(String condition, Object... values) {
        conditions.add(condition);
        arguments.addAll(List.of(values));
    }
}
