package dev.parallax.notifier.delivery;

import dev.parallax.core.event.DeliveryEvent;
import dev.parallax.core.json.Json;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/** The outbox of final results. A row goes only once Kafka has its event. */
final class ResultOutbox {
    private static final int BATCH = 200;

    private final Jdbi database;
    private final Function<DeliveryEvent, CompletableFuture<Void>> publisher;

    ResultOutbox(Jdbi database, Function<DeliveryEvent, CompletableFuture<Void>> publisher) {
        this.database = database;
        this.publisher = publisher;
    }

    static void add(Handle transaction, DeliveryEvent result) {
        transaction.execute("INSERT INTO notifier.result (event) VALUES (?)", Json.write(result));
    }

    void publish() {
        int published;
        do {
            published = database.inTransaction(this::publishBatch);
        } while (published == BATCH);
    }

    private int publishBatch(Handle transaction) {
        List<CompletableFuture<Void>> stored = transaction
                .select("""
                WITH taken AS (
                    DELETE FROM notifier.result WHERE position IN (
                        SELECT position FROM notifier.result ORDER BY position LIMIT ? FOR UPDATE SKIP LOCKED)
                    RETURNING position, event)
                SELECT event FROM taken ORDER BY position
                """, BATCH)
                .mapTo(String.class)
                .map(event -> publisher.apply(Json.read(event, DeliveryEvent.class)))
                .list();
        stored.forEach(CompletableFuture::join);
        return stored.size();
    }
}
