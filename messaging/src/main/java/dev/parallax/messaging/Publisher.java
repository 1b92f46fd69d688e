package dev.parallax.messaging;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.parallax.core.event.Topic;
import io.smallrye.reactive.messaging.kafka.Record;
import io.smallrye.reactive.messaging.kafka.api.OutgoingKafkaRecordMetadata;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.concurrent.CompletableFuture;
import org.eclipse.microprofile.reactive.messaging.Channel;
import org.eclipse.microprofile.reactive.messaging.Emitter;
import org.eclipse.microprofile.reactive.messaging.Message;
import org.eclipse.microprofile.reactive.messaging.OnOverflow;
import org.jspecify.annotations.Nullable;

/** Sends events to any topic. Each result completes when Kafka has the record, or fails when it cannot take it. */
@ApplicationScoped
public class Publisher {
    private final Emitter<Record<String, String>> channel;

    Publisher(
            @Channel("events") @OnOverflow(value = OnOverflow.Strategy.BUFFER, bufferSize = 50_000)
                    Emitter<Record<String, String>> channel) {
        this.channel = channel;
    }

    public <T> CompletableFuture<Void> publish(Topic<T> topic, String key, T event) {
        return send(topic, key, topic.encode(event));
    }

    /** Removes a key from a compacted topic. */
    public CompletableFuture<Void> withdraw(Topic<?> topic, String key) {
        return send(topic, key, null);
    }

    private CompletableFuture<Void> send(Topic<?> topic, String key, @Nullable String value) {
        CompletableFuture<Void> stored = new CompletableFuture<>();
        try {
            channel.send(Message.of(Record.of(key, value))
                    .addMetadata(OutgoingKafkaRecordMetadata.builder()
                            .withTopic(topic.name())
                            .build())
                    .withAck(() -> {
                        stored.complete(null);
                        return completedFuture(null);
                    })
                    .withNack(failure -> {
                        stored.completeExceptionally(failure);
                        return completedFuture(null);
                    }));
        } catch (IllegalStateException bufferFull) {
            stored.completeExceptionally(bufferFull);
        }
        return stored;
    }
}
