package dev.parallax.diagnosis.store;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.parallax.core.dns.Name;
import dev.parallax.core.event.Topic;
import dev.parallax.core.watch.Target;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.RowMapper;

/** What is watched. Every change also goes to the probes, through the outbox. */
@Singleton
public class TargetStore {
    private static final int ROWS_AT_ONCE = 5_000;
    private static final RowMapper<Target> TARGET = Columns.json("target", Target.class);

    private final OutboxStore outbox = new OutboxStore();

    /** In order of id. */
    public List<Target> all(Handle handle) {
        return handle.inTransaction(transaction -> transaction
                .createQuery("select target from targets order by id")
                .setFetchSize(ROWS_AT_ONCE)
                .map(TARGET)
                .list());
    }

    /** Goes up whenever the targets change. Read it before {@link #all}, so that no change slips between the two. */
    public long revision(Handle handle) {
        return Revision.TARGETS.current(handle);
    }

    public List<Target> named(Handle handle, Name name) {
        return handle.createQuery("select target from targets where name = :name order by id")
                .bind("name", Columns.searchable(name.text()))
                .map(TARGET)
                .list();
    }

    /** Those after an id whose names contain a text. The empty string stands for the start, and for any name. */
    public List<Target> search(Handle handle, String text, String afterId, int limit) {
        // For a rare text, walking the index costs five times a scan, and the planner cannot tell what is rare.
        String source = text.isEmpty() ? "targets" : "(select * from targets where strpos(name, :text) > 0 offset 0)";
        return handle.createQuery(
                        "select target from " + source + " as found where id > :after order by id limit :limit")
                .bind("after", Columns.searchable(afterId))
                .bind("text", Columns.searchable(text))
                .bind("limit", limit)
                .map(TARGET)
                .list();
    }

    /**
     * Makes these the configured targets, and publishes the differences. Of several with one id, the first counts.
     *
     * @param republish whether to publish the unchanged ones as well
     */
    public void replace(Handle handle, List<Target> targets, boolean republish) {
        replace(handle, targets, republish, false);
    }

    /** The same for the targets that clusters give, which leaves the configured ones alone. */
    public void replaceDiscovered(Handle handle, List<Target> targets) {
        replace(handle, targets, false, true);
    }

    /** Publishes these ids again: each one's target, or its withdrawal if there is none. */
    void restate(Handle transaction, Set<String> ids) {
        Revision.TARGETS.lock(transaction);
        Map<String, Target> present = transaction
                .createQuery("select target from targets where id = any(cast(:ids as text[]))")
                .bind("ids", Columns.searchable(ids))
                .map(TARGET)
                .collectToMap(Target::id, target -> target);
        outbox.add(transaction, Topic.TARGETS, present);
        outbox.withdraw(transaction, Topic.TARGETS, List.copyOf(Sets.difference(ids, present.keySet())));
    }

    private void replace(Handle handle, List<Target> targets, boolean republish, boolean discovered) {
        Map<String, Target> wanted = new LinkedHashMap<>();
        targets.forEach(target -> wanted.putIfAbsent(target.id(), target));
        handle.useTransaction(transaction -> {
            Revision.TARGETS.lock(transaction);
            Map<String, Target> changed = new LinkedHashMap<>(wanted);
            List<String> removed = new ArrayList<>();
            for (Target stored : all(transaction)) {
                if (wanted.containsKey(stored.id())) {
                    changed.remove(stored.id(), stored);
                } else if (stored.isDiscovered() == discovered) {
                    removed.add(stored.id());
                } else {
                    wanted.put(stored.id(), stored);
                }
            }
            if (!changed.isEmpty() || !removed.isEmpty()) {
                Revision.TARGETS.next(transaction);
                Iterables.partition(changed.values(), ROWS_AT_ONCE).forEach(some -> write(transaction, some));
                delete(transaction, removed);
            }
            outbox.add(transaction, Topic.TARGETS, republish ? wanted : changed);
            outbox.withdraw(transaction, Topic.TARGETS, removed);
        });
    }

    private static void write(Handle handle, List<Target> targets) {
        handle.createUpdate("""
                        insert into targets (id, name, target)
                        select * from unnest(cast(:ids as text[]), cast(:names as text[]), cast(:targets as text[]))
                        on conflict (id) do update set target = excluded.target
                        """)
                .bind("ids", Columns.searchable(Lists.transform(targets, Target::id)))
                .bind(
                        "names",
                        Columns.searchable(
                                Lists.transform(targets, target -> target.name().text())))
                .bind("targets", Columns.json(targets))
                .execute();
    }

    private static void delete(Handle handle, List<String> ids) {
        handle.createUpdate("delete from targets where id = any(cast(:ids as text[]))")
                .bind("ids", Columns.searchable(ids))
                .execute();
    }
}
