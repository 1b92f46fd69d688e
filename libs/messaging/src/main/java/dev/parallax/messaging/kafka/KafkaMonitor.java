package dev.parallax.messaging.kafka;

import com.google.common.base.Throwables;
import dev.parallax.messaging.address.AddressRefresher;
import dev.parallax.messaging.address.Peer;
import dev.parallax.messaging.settings.KafkaSettings;
import dev.parallax.messaging.settings.ServiceConfiguration;
import dev.parallax.messaging.worker.Availability;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Default;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.KafkaException;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;
import org.jboss.logging.Logger;

/** Asks Kafka for its brokers now and then. It tells of outages, and sees to the topics at the start and after each. */
@Singleton
@Default
@Readiness
class KafkaMonitor implements HealthCheck {
    private static final Logger LOG = Logger.getLogger(KafkaMonitor.class);
    private static final Duration PERIOD = Duration.ofSeconds(2);
    private static final Duration RETRY = Duration.ofMillis(500);

    /** Channels join their groups sooner if the topics are there first, which is worth a short wait. */
    private static final Duration WAIT_AT_START = Duration.ofSeconds(5);

    private final KafkaSettings settings;
    private final TopicCreation topics;
    private final AddressRefresher addresses;
    private final Availability availability;
    private final CompletableFuture<Boolean> topicsExist = new CompletableFuture<>();
    private final Thread thread = new Thread(this::watch, "kafka-watch");
    private volatile boolean usable;
    private boolean waitingForTopics;

    KafkaMonitor(KafkaSettings settings, TopicCreation topics, AddressRefresher addresses, MeterRegistry metrics) {
        this.settings = settings;
        this.topics = topics;
        this.addresses = addresses;
        this.availability = new Availability("Kafka at " + settings.bootstrapServers());
        metrics.gauge("parallax.kafka.up", availability, Availability::level);
    }

    CompletionStage<Boolean> topicsExist() {
        return topicsExist;
    }

    @Override
    public HealthCheckResponse call() {
        return HealthCheckResponse.named("Kafka and its topics").status(usable).build();
    }

    void start(@Observes @Priority(2) StartupEvent start) throws InterruptedException {
        awaitBootstrapAddress();
        ChannelLogFilter.install();
        thread.setDaemon(true);
        thread.start();
        topicsExist
                .copy()
                .completeOnTimeout(false, WAIT_AT_START.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    void stop(@Observes ShutdownEvent stop) {
        thread.interrupt();
    }

    /** No Kafka client can be made until a bootstrap server's name resolves, and a channel tries only once. */
    private void awaitBootstrapAddress() throws InterruptedException {
        while (true) {
            try {
                settings.admin().close(Duration.ZERO);
                return;
            } catch (KafkaException e) {
                String reason = String.valueOf(Throwables.getRootCause(e).getMessage());
                if (!reason.startsWith("No resolvable bootstrap urls")) {
                    throw ServiceConfiguration.refusal(
                            "The Kafka settings cannot be used: " + Throwables.getRootCause(e));
                }
                availability.failed(e);
                Thread.sleep(RETRY.toMillis());
            }
        }
    }

    private void watch() {
        try {
            while (true) {
                try {
                    watchUntilFailure();
                } catch (ExecutionException | RuntimeException e) {
                    usable = false;
                    availability.failed(e);
                    Thread.sleep(RETRY.toMillis());
                }
            }
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        }
    }

    private void watchUntilFailure() throws ExecutionException, InterruptedException {
        Admin admin = settings.admin();
        try {
            while (true) {
                addresses.keepBrokers(admin.describeCluster().nodes().get().stream()
                        .map(broker -> Peer.broker(broker.host()))
                        .toList());
                usable = usable || hasTopics(admin);
                availability.answered();
                Thread.sleep((usable ? PERIOD : RETRY).toMillis());
            }
        } finally {
            admin.close(Duration.ZERO);
        }
    }

    private boolean hasTopics(Admin admin) throws ExecutionException, InterruptedException {
        Optional<String> obstacle = topics.createMissing(admin);
        if (obstacle.isPresent() && !waitingForTopics) {
            LOG.warnf("Waiting for topics. %s", obstacle.get());
        } else if (obstacle.isEmpty() && waitingForTopics) {
            LOG.info("The topics are there now");
        }
        waitingForTopics = obstacle.isPresent();
        if (obstacle.isEmpty()) {
            topicsExist.complete(true);
        }
        return obstacle.isEmpty();
    }
}
