package dev.parallax.probe;

import io.smallrye.common.annotation.Identifier;
import io.smallrye.reactive.messaging.kafka.KafkaConsumerRebalanceListener;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Collection;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jboss.logging.Logger;

/**
 * Starts reading requests near their end. A probe knows that one is old only from those that follow it, so from the
 * topic's start it would carry out many that have long expired.
 */
@ApplicationScoped
@Identifier("recent-requests")
public class RecentRequests implements KafkaConsumerRebalanceListener {
    private static final Logger LOG = Logger.getLogger(RecentRequests.class);
    private static final int PER_PARTITION = 20;

    @Override
    public void onPartitionsAssigned(Consumer<?, ?> consumer, Collection<TopicPartition> partitions) {
        try {
            Map<TopicPartition, Long> starts = consumer.beginningOffsets(partitions);
            consumer.endOffsets(partitions)
                    .forEach((partition, end) -> consumer.seek(
                            partition, Math.max(starts.getOrDefault(partition, 0L), end - PER_PARTITION)));
        } catch (KafkaException e) {
            LOG.warnf("Requests are read from their start, since their end cannot be found: %s", e.getMessage());
        }
    }
}
