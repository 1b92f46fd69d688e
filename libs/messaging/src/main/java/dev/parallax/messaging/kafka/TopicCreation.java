package dev.parallax.messaging.kafka;

import dev.parallax.core.event.Topic;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/** Creates the missing topics: a broker that made them on first use would compact none. */
@Singleton
class TopicCreation {
    private final int partitions;

    TopicCreation(@ConfigProperty(name = "parallax.topic-partitions", defaultValue = "3") int partitions) {
        this.partitions = partitions;
    }

    /** Says what keeps the service from its topics, if anything does. Those that it may not see are not its own. */
    Optional<String> createMissing(Admin admin) throws ExecutionException, InterruptedException {
        var described = admin.describeTopics(Topic.ALL.stream().map(Topic::name).toList())
                .topicNameValues();
        List<NewTopic> missing = new ArrayList<>();
        int hidden = 0;
        for (Topic<?> topic : Topic.ALL) {
            ApiException refusal = refusal(Objects.requireNonNull(described.get(topic.name())));
            if (refusal instanceof UnknownTopicOrPartitionException) {
                missing.add(describe(topic));
            } else if (refusal instanceof AuthorizationException) {
                hidden++;
            } else if (refusal != null) {
                throw refusal;
            }
        }
        if (hidden == Topic.ALL.size()) {
            return Optional.of("Kafka's ACLs give this service none of the parallax.* topics");
        }
        return create(admin, missing);
    }

    private static Optional<String> create(Admin admin, List<NewTopic> topics)
            throws ExecutionException, InterruptedException {
        List<String> refused = new ArrayList<>();
        String reason = "";
        for (var created : admin.createTopics(topics).values().entrySet()) {
            ApiException refusal = refusal(created.getValue());
            if (refusal != null && !(refusal instanceof TopicExistsException)) {
                refused.add(created.getKey());
                reason = refusal.getMessage();
            }
        }
        refused.sort(null);
        return refused.isEmpty()
                ? Optional.empty()
                : Optional.of("Kafka lacks " + String.join(", ", refused) + ", and this service cannot create topics: "
                        + reason);
    }

    private static @Nullable ApiException refusal(Future<?> result) throws ExecutionException, InterruptedException {
        try {
            result.get();
            return null;
        } catch (ExecutionException e) {
            if (e.getCause() instanceof ApiException refusal) {
                return refusal;
            }
            throw e;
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
            settings.put(
                    TopicConfig.CLEANUP_POLICY_CONFIG,
                    (topic.compacted() ? TopicConfig.CLEANUP_POLICY_COMPACT + "," : "")
                            + TopicConfig.CLEANUP_POLICY_DELETE);
            settings.put(TopicConfig.RETENTION_MS_CONFIG, Long.toString(retention.toMillis()));
        }
        return new NewTopic(topic.name(), Optional.of(partitions), Optional.empty()).configs(settings);
    }
}
