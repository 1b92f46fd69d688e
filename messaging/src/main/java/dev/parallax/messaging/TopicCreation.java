package dev.parallax.messaging;

import com.google.common.base.Throwables;
import dev.parallax.core.event.Topic;
import io.quarkus.runtime.StartupEvent;
import io.smallrye.common.annotation.Identifier;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.TopicExistsException;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.logging.Logger;

/** Creates the missing topics before any channel starts: a broker that made them on first use would compact none. */
@Singleton
public class TopicCreation {
    private static final Logger LOG = Logger.getLogger(TopicCreation.class);

    private final Map<String, Object> kafka;
    private final int partitions;

    TopicCreation(
            @Identifier("default-kafka-broker") Map<String, Object> kafka,
            @ConfigProperty(name = "parallax.topic-partitions", defaultValue = "3") int partitions) {
        this.kafka = new HashMap<>(kafka);
        this.kafka.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, 5_000);
        this.kafka.put(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, 10_000);
        this.partitions = partitions;
    }

    void awaitTopics(@Observes @Priority(1) StartupEvent start) throws InterruptedException {
        while (true) {
            try (Admin admin = Admin.create(kafka)) {
                createMissing(admin);
                return;
            } catch (ExecutionException | KafkaException e) {
                LOG.warnf(
                        "Waiting for Kafka at %s: %s",
                        kafka.get(AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG), Throwables.getRootCause(e));
                Thread.sleep(1_000);
            }
        }
    }

    private void createMissing(Admin admin) throws ExecutionException, InterruptedException {
        Set<String> present = admin.listTopics().names().get();
        List<NewTopic> missing = Topic.ALL.stream()
                .filter(topic -> !present.contains(topic.name()))
                .map(this::describe)
                .toList();
        for (Future<Void> created : admin.createTopics(missing).values().values()) {
            try {
                created.get();
            } catch (ExecutionException e) {
                if (!(e.getCause() instanceof TopicExistsException)) {
                    throw e;
                }
            }
        }
    }

    private NewTopic describe(Topic<?> topic) {
        Map<String, String> settings = new HashMap<>();
        // Kafka compacts and deletes only closed segments, and by default closes one a week.
        settings.put(
                TopicConfig.SEGMENT_MS_CONFIG, Long.toString(Duration.ofHours(1).toMillis()));
        // The broker's clock dates each record, so a probe's wrong one can neither have it refused nor expired.
        settings.put(TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG, "LogAppendTime");
        Duration retention = topic.retention();
        if (retention == null) {
            settings.put(TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_COMPACT);
        } else {
            settings.put(TopicConfig.RETENTION_MS_CONFIG, Long.toString(retention.toMillis()));
        }
        return new NewTopic(topic.name(), Optional.of(partitions), Optional.empty()).configs(settings);
    }
}
