package dev.parallax.diagnosis.store;

import dev.parallax.core.event.Topic;
import dev.parallax.messaging.kafka.EventPublisher;
import dev.parallax.messaging.worker.Worker;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.jdbi.v3.core.Jdbi;

/** Relays committed events to Kafka, at least once and in order for each key. */
@Singleton
public class Outbox {

    /** For rows that another replica, or an earlier run, left behind. */
    private static final Duration POLL = Duration.ofSeconds(1);

    private final OutboxStore store = new OutboxStore();
    private final Jdbi jdbi;
    private final EventPublisher publisher;

    /** Each topic has its own thread, so that an alert never queues behind a long list of targets. */
    private final List<TopicRelay<?>> relays = List.of(
            new TopicRelay<>(Topic.INCIDENTS), new TopicRelay<>(Topic.SILENCES), new TopicRelay<>(Topic.TARGETS));

    Outbox(Jdbi jdbi, EventPublisher publisher) {
        this.jdbi = jdbi;
        this.publisher = publisher;
    }

    /** Sends at once what a transaction has just committed. */
    public void wake() {
        relays.forEach(relay -> relay.worker.wake());
    }

    /** The last thing to start, because the publisher's channel must be connected. */
    void start(@Observes @Priority(Integer.MAX_VALUE) StartupEvent start) {
        relays.forEach(relay -> relay.worker.start(relay::sendSome));
    }

    void stop(@Observes ShutdownEvent stop) {
        relays.forEach(relay -> relay.worker.stop());
    }

    private final class TopicRelay<T> {
        private final Topic<T> topic;
        private final Worker worker;

        TopicRelay(Topic<T> topic) {
            this.topic = topic;
            this.worker = new Worker("Publishing to " + topic.name(), POLL);
        }

        private void sendSome() throws ExecutionException, InterruptedException {
            OutboxStore.Round round = jdbi.withHandle(handle -> store.send(handle, topic, this::send));
            if (round.sent() > 0) {
                worker.wake();
            }
            if (round.failure() != null) {
                throw new ExecutionException(round.failure());
            }
        }

        private CompletableFuture<Void> send(OutboxStore.Row row) {
            try {
                return row.event() == null
                        ? publisher.withdraw(topic, row.key())
                        : publisher.publish(topic, row.key(), topic.decode(row.event()));
            } catch (IllegalArgumentException fromAnotherVersion) {
                return CompletableFuture.failedFuture(fromAnotherVersion);
            }
        }
    }
}
