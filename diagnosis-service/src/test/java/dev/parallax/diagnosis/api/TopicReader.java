package dev.parallax.diagnosis.api;

import dev.parallax.core.event.Topic;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

/** Follows one topic from its beginning. */
final class TopicReader<T> implements AutoCloseable {
    private final Topic<T> topic;
    private final KafkaConsumer<String, String> consumer;
    private final List<ConsumerRecord<String, String>> records = new ArrayList<>();

    TopicReader(String bootstrapServers, Topic<T> topic) {
        this.topic = topic;
        consumer = new KafkaConsumer<>(
                Map.of("bootstrap.servers", bootstrapServers, "auto.offset.reset", "earliest", "fetch.max.wait.ms", 50),
                new StringDeserializer(),
                new StringDeserializer());
        consumer.assign(consumer.partitionsFor(topic.name()).stream()
                .map(partition -> new TopicPartition(topic.name(), partition.partition()))
                .toList());
    }

    /** What has arrived so far for a key; a withdrawal is empty. */
    List<Optional<T>> of(String key) {
        consumer.poll(Duration.ofMillis(50)).forEach(records::add);
        return records.stream()
                .filter(record -> key.equals(record.key()))
                .map(record -> Optional.ofNullable(record.value()).map(topic::decode))
                .toList();
    }

    @Override
    public void close() {
        consumer.close();
    }
}
