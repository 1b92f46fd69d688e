package dev.parallax.diagnosis.store;

import com.google.common.collect.Lists;
import dev.parallax.core.fact.CheckPart;
import dev.parallax.engine.evidence.facts.ReceivedReport;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import org.jdbi.v3.core.Handle;

/** Probes' answers to checks on demand, from the replica that receives them to the one that asked. */
@Singleton
public class CheckPartStore {
    /** Far longer than any check waits. */
    private static final Duration UNCLAIMED = Duration.ofMinutes(5);

    /** Keeps the reports that are parts of checks, and gives the others back. */
    public Collection<ReceivedReport> sift(Handle handle, Collection<ReceivedReport> arrivals, Instant now) {
        List<CheckPart> parts = arrivals.stream()
                .map(arrival -> arrival.report().fact())
                .filter(CheckPart.class::isInstance)
                .map(CheckPart.class::cast)
                .toList();
        if (parts.isEmpty()) {
            return arrivals;
        }
        handle.createUpdate("""
                        with unclaimed as (
                            delete from check_parts where id in (
                                select id from check_parts where received_at < :stale for update skip locked))
                        insert into check_parts (check_id, part, received_at)
                        select cast(id as uuid), part, :now
                        from unnest(cast(:checks as text[]), cast(:parts as text[])) as given (id, part)
                        """)
                .bind("stale", now.minus(UNCLAIMED))
                .bind("now", now)
                .bind(
                        "checks",
                        Columns.searchable(
                                Lists.transform(parts, part -> part.check().toString())))
                .bind("parts", Columns.json(parts))
                .execute();
        return arrivals.stream()
                .filter(arrival -> !(arrival.report().fact() instanceof CheckPart))
                .toList();
    }

    /** Removes what has come for one check, and gives it in order of arrival. */
    public List<CheckPart> take(Handle handle, UUID check) {
        return handle.createQuery("""
                        with taken as (delete from check_parts where check_id = :check returning id, part)
                        select part from taken order by id
                        """)
                .bind("check", check)
                .map(Columns.json("part", CheckPart.class))
                .list();
    }
}
