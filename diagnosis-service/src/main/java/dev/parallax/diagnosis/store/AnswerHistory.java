package dev.parallax.diagnosis.store;

import com.google.common.collect.Lists;
import dev.parallax.core.dns.Name;
import dev.parallax.core.json.Json;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** How each name's answers changed over time. */
@Singleton
public class AnswerHistory {
    /** A change, and its place in the order of arrival. */
    public record Entry(long position, AnswerChange change) {}

    /** Newest first, from before a position. */
    public List<Entry> of(Handle handle, Name name, long before, int limit) {
        return handle.createQuery("""
                        select id, change from answer_history
                        where name = :name and id < :before order by id desc limit :limit
                        """)
                .bind("name", Columns.searchable(name.text()))
                .bind("before", before)
                .bind("limit", limit)
                .map((row, context) ->
                        new Entry(row.getLong("id"), Json.read(row.getString("change"), AnswerChange.class)))
                .list();
    }

    void add(Handle handle, List<AnswerChange> changes, Instant now) {
        if (changes.isEmpty()) {
            return;
        }
        handle.createUpdate("""
                        insert into answer_history (name, change, changed_at)
                        select name, change, :now
                        from unnest(cast(:names as text[]), cast(:changes as text[])) as given (name, change)
                        """)
                .bind("now", now)
                .bind(
                        "names",
                        Columns.searchable(
                                Lists.transform(changes, change -> change.name().text())))
                .bind("changes", Columns.json(changes))
                .execute();
    }
}
