package dev.parallax.diagnosis.store;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.parallax.core.event.Topic;
import dev.parallax.messaging.kafka.EventPublisher;
import dev.parallax.messaging.worker.Outage;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;
import org.jdbi.v3.core.Jdbi;

/** Relays committed events to Kafka, at least once and in order for each key. */
@Singleton
public class Outbox {
    private static final Logger LOG = Logger.getLogger(Outbox.class);

    /** For rows that another replica, or an earlier run, left behind. */
    private static final Duration POLL = Duration.ofSeconds(1);

    private final OutboxStore store = new OutboxStore();
    private final Jdbi jdbi;
    private final EventPublisher publisher;

    /** Each topic has its own thread, so that an alert never queues behind a long list of targets. */
    private final List<Lane<?>> lanes =
            List.of(new Lane<>(Topic.INCIDENTS), new Lane<>(Topic.SILENCES), new Lane<>(Topic.TARGETS));

    private final ExecutorService threads = Executors.newCachedThreadPool(new ThreadFactoryBuilder()
            .setNameFormat("outbox-%d")
            .setDaemon(true)
            .build());

    Outbox(Jdbi jdbi, EventPublisher publisher) {
        this.jdbi = jdbi;
        this.publisher = publisher;
    }

    /** Sends at once what a transaction has just committed. */
    public void wake() {
        lanes.forEach(lane -> lane.wakes.release());
    }

    /** The last thing to start, because the publisher's channel must be connected. */
    void start(@Observes @Priority(Integer.MAX_VALUE) StartupEvent start) {
        lanes.forEach(threads::execute);
    }

    void stop(@Observes ShutdownEvent stop) {
        threads.shutdownNow();
    }

    private final class Lane<T> implements Runnable {
        private final Topic<T> topic;
        private final Semaphore wakes = new Semaphore(0);
        private final Outage outage;

        Lane(Topic<T> topic) {
            this.topic = topic;
            this.outage = new Outage(LOG, "Publishing to " + topic.name());
        }

        @Override
        public void run() {
            try {
                while (!threads.isShutdown()) {
                    if (!sendSome() && wakes.tryAcquire(POLL.toMillis(), TimeUnit.MILLISECONDS)) {
                        wakes.drainPermits();
                    }
                }
            } catch (InterruptedException shuttingDown) {
                Thread.currentThread().interrupt();
            }
        }

        private boolean sendSome() throws InterruptedException {
            try {
                OutboxStore.Round round = jdbi.withHandle(handle -> store.send(handle, topic, this::send));
                if (round.failure() == null) {
                    outage.over();
                } else {
                    outage.failed(round.failure());
                }
                return round.sent() > 0;
            } catch (RuntimeException e) {
                outage.failed(e);
                return false;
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
