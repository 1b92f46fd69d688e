package dev.parallax.diagnosis.store;

import dev.parallax.core.fact.Heartbeat;
import dev.parallax.core.incident.BlindSpot;
import dev.parallax.core.json.Json;
import dev.parallax.engine.incident.VantageRetirement;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jdbi.v3.core.Handle;

/** The vantages that have announced themselves, and what cannot be seen from each. */
@Singleton
public class VantageStore {
    /**
     * One vantage.
     *
     * @param heardAt by diagnosis's clock
     * @param blindSpots those that judging found
     */
    public record Announced(Heartbeat heartbeat, Instant heardAt, List<BlindSpot> blindSpots) {}

    /** Replaces all that judging found blind: a vantage that is left out has no such blind spot. */
    public void replaceBlindSpots(Handle handle, Map<String, List<BlindSpot>> byVantage) {
        Map<String, List<BlindSpot>> sorted = new TreeMap<>(byVantage);
        handle.createUpdate("""
                        with given as (
                            select * from unnest(cast(:vantages as text[]), cast(:spots as text[])) as pair (vantage, spots)),
                        cleared as (
                            delete from blind_spots where vantage not in (select vantage from given))
                        insert into blind_spots (vantage, spots)
                        select vantage, spots from given except select vantage, spots from blind_spots
                        on conflict (vantage) do update set spots = excluded.spots
                        """)
                .bind("vantages", Columns.searchable(sorted.keySet()))
                .bind("spots", Columns.json(sorted.values()))
                .execute();
    }

    /**
     * Forgets the vantage and all that it saw, which closes the incidents that only it saw. The judging replica's copy
     * shows no deletions, so its lease is ended and it starts afresh.
     */
    public void retire(Handle handle, String vantage) {
        handle.useTransaction(transaction -> {
            transaction.execute("update judge set holder = null, until = '-infinity'");
            transaction.execute("delete from blind_spots where vantage = ?", Columns.searchable(vantage));
            List<String> keys = transaction
                    .createQuery("select key from facts where split_part(key, ' ', 2) = :vantage")
                    .bind("vantage", Columns.searchable(vantage))
                    .mapTo(String.class)
                    .filter(key -> VantageRetirement.forgets(vantage, key))
                    .list();
            new EvidenceStore().forget(transaction, keys);
        });
    }

    /** In order of name. */
    public List<Announced> all(Handle handle) {
        List<Announced> vantages = new ArrayList<>();
        handle.createQuery("""
                        select dated, coalesce(spots, '[]') as spots
                        from facts left join blind_spots on key = 'heartbeat ' || vantage
                        where key like 'heartbeat %' order by key
                        """)
                .map((row, context) -> {
                    List<BlindSpot> spots = List.of(Json.read(row.getString("spots"), BlindSpot[].class));
                    return EvidenceStore.read(row.getString("dated"))
                            .map(dated -> new Announced((Heartbeat) dated.fact(), dated.receivedAt(), spots));
                })
                .forEach(vantage -> vantage.ifPresent(vantages::add));
        return vantages;
    }
}
