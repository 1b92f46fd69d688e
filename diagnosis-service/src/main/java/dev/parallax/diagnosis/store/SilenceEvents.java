package dev.parallax.diagnosis.store;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.parallax.core.event.Silence;
import dev.parallax.core.event.Topic;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jdbi.v3.core.Handle;

/** Tells the notifier of silences, through the outbox and so only if the caller's transaction commits. */
public final class SilenceEvents {
    private final OutboxStore outbox = new OutboxStore();

    public void publish(Handle transaction, Silence silence) {
        outbox.add(transaction, Topic.SILENCES, Map.of(silence.id().toString(), silence));
    }

    public void withdraw(Handle transaction, List<UUID> ids) {
        outbox.withdraw(transaction, Topic.SILENCES, Lists.transform(ids, UUID::toString));
    }

    /** Publishes these ids again: each one's silence, or its withdrawal if it has ended. */
    void restate(Handle transaction, Set<String> ids) {
        // The lock makes an ending wait, so that its withdrawal comes after this.
        Map<String, Silence> present = transaction
                .createQuery(
                        "select silence from silences where published and id = any(cast(:ids as uuid[])) for share")
                .bind("ids", ids.toArray(String[]::new))
                .map(Columns.json("silence", Silence.class))
                .collectToMap(silence -> silence.id().toString(), silence -> silence);
        outbox.add(transaction, Topic.SILENCES, present);
        outbox.withdraw(transaction, Topic.SILENCES, List.copyOf(Sets.difference(ids, present.keySet())));
    }
}
