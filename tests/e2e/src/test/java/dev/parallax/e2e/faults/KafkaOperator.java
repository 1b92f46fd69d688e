package dev.parallax.e2e.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.parallax.core.event.DeadLetter;
import dev.parallax.core.event.Topic;
import dev.parallax.e2e.Waiting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** What an administrator of the broker might do to it, by design or by mistake. */
final class KafkaOperator implements AutoCloseable {
    private final Properties settings = new Properties();
    private final Admin admin;

    KafkaOperator(String bootstrapServers) {
        settings.put("bootstrap.servers", bootstrapServers);
        admin = Admin.create(settings);
    }

    void grant(List<AclBinding> acls) throws ExecutionException, InterruptedException {
        admin.createAcls(acls).all().get();
        Waiting.patiently("the ACLs")
                .until(() ->
                        admin.describeAcls(AclBindingFilter.ANY).values().get().containsAll(acls));
    }

    /** Writes the value to every partition of the topic, and says where it went. */
    List<String> write(String topic, List<byte[]> values) throws ExecutionException, InterruptedException {
        List<String> places = new ArrayList<>();
        try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new ByteArraySerializer())) {
            for (PartitionInfo partition : producer.partitionsFor(topic)) {
                for (byte[] value : values) {
                    var record = new ProducerRecord<>(topic, partition.partition(), "stray", value);
                    record.headers().add("content-type", "application/cloudevents+json".getBytes(UTF_8));
                    places.add(place(
                            topic,
                            partition.partition(),
                            producer.send(record).get().offset()));
                }
            }
        }
        return places;
    }

    void awaitDeadLetters(List<String> places) {
        List<String> buried = new ArrayList<>();
        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            consumer.assign(consumer.partitionsFor(Topic.DEAD_LETTERS.name()).stream()
                    .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
                    .toList());
            consumer.seekToBeginning(consumer.assignment());
            Waiting.patiently("dead letters").pollInSameThread().untilAsserted(() -> {
                consumer.poll(Duration.ofMillis(100)).forEach(record -> {
                    DeadLetter letter = Topic.DEAD_LETTERS.decode(record.value());
                    buried.add(place(letter.topic(), letter.partition(), letter.offset()));
                });
                assertThat(buried).containsAll(places);
            });
        }
    }

    /** The committed offsets of each group that has any. */
    Map<String, Map<TopicPartition, Long>> offsets() throws ExecutionException, InterruptedException {
        Map<String, Map<TopicPartition, Long>> groups = new HashMap<>();
        for (GroupListing group : admin.listGroups().all().get()) {
            var committed = admin.listConsumerGroupOffsets(group.groupId())
                    .partitionsToOffsetAndMetadata()
                    .get();
            if (!committed.isEmpty()) {
                groups.put(group.groupId(), Maps.transformValues(committed, OffsetAndMetadata::offset));
            }
        }
        return groups;
    }

    /** Kafka allows this once each group's members have left. */
    void rewind(Map<String, Map<TopicPartition, Long>> groups) {
        groups.forEach((group, offsets) -> Waiting.patiently("the reset of " + group)
                .ignoreExceptionsInstanceOf(ExecutionException.class)
                .untilAsserted(() -> admin.alterConsumerGroupOffsets(
                                group,
                                offsets.keySet().stream()
                                        .collect(toMap(partition -> partition, unused -> new OffsetAndMetadata(0))))
                        .all()
                        .get()));
    }

    void awaitOffsets(Map<String, Map<TopicPartition, Long>> groups) {
        Waiting.patiently("the end of the replay").untilAsserted(() -> {
            var now = offsets();
            groups.forEach((group, offsets) -> offsets.forEach(
                    (partition, offset) -> assertThat(now.get(group).get(partition))
                            .as("%s", partition)
                            .isGreaterThanOrEqualTo(offset)));
        });
    }

    void awaitSharedBetweenTwo(String group) {
        Waiting.patiently("two members in " + group)
                .untilAsserted(() -> assertThat(admin.describeConsumerGroups(List.of(group))
                                .all()
                                .get()
                                .get(group)
                                .members())
                        .hasSize(2)
                        .noneMatch(
                                member -> member.assignment().topicPartitions().isEmpty()));
    }

    private static String place(String topic, int partition, long offset) {
        return topic + "-" + partition + "@" + offset;
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }
}
