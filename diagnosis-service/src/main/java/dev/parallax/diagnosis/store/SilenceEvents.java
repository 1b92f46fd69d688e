package dev.parallax.diagnosis.store;

import com.google.common.collect.Lists;
import dev.parallax.core.event.Silence;
import dev.parallax.core.event.Topic;
import java.util.List;
import java.util.Map;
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
}
