package dev.parallax.notifier;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.parallax.core.event.DeadLetter;
import dev.parallax.core.event.DeliveryEvent;
import dev.parallax.core.event.IncidentEvent;
import dev.parallax.core.event.Liveness;
import dev.parallax.core.event.Silence;
import dev.parallax.core.event.Topic;
import dev.parallax.messaging.worker.Worker;
import dev.parallax.testing.alerts.Inbox;
import dev.parallax.testing.alerts.IncidentStory;
import io.quarkus.test.common.WithTestResource;
import io.quarkus.test.common.http.TestHTTPResource;
import io.quarkus.test.junit.QuarkusTest;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

@QuarkusTest
@WithTestResource(Surroundings.class)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class NotifierServiceTest {
    private static final Duration TIMEOUT = Duration.ofSeconds(45);

    @ConfigProperty(name = "kafka.bootstrap.servers")
    String kafka;

    @ConfigProperty(name = "parallax.config")
    String file;

    @TestHTTPResource("/q/metrics")
    URI metrics;

    @TestHTTPResource("/q/health/live")
    URI live;

    @Test
    void isNotLiveOnceAnErrorHasEndedAWorker() throws Exception {
        Worker stopped = new Worker("Resting", Duration.ofDays(1));
        stopped.start(() -> {});
        stopped.finishAndStop();
        assertThat(askLiveness().statusCode()).isEqualTo(200);

        Worker broken = new Worker("Recursing", Duration.ofDays(1));
        try {
            broken.start(() -> {
                throw new StackOverflowError("thrown by the test");
            });
            await().atMost(TIMEOUT).until(() -> askLiveness().statusCode() == 503);
            assertThat(askLiveness().body()).contains("Recursing").doesNotContain("Resting");
        } finally {
            broken.stop();
        }
        assertThat(askLiveness().statusCode()).isEqualTo(200);
    }

    private HttpResponse<String> askLiveness() throws IOException, InterruptedException {
        return HttpClient.newHttpClient()
                .send(HttpRequest.newBuilder(live).build(), HttpResponse.BodyHandlers.ofString());
    }

    @Test
    @Order(1)
    void alertsTheReceiversOfAnEditedFileDespiteAnUnreadableRecord() throws Exception {
        try (Inbox webhook = new Inbox();
                Inbox slack = new Inbox()) {
            Files.writeString(Path.of(file), """
                    receivers:
                      - {name: audit, type: webhook, url: "%s"}
                      - {name: ops, type: slack, url: "%s"}
                    """.formatted(
                            webhook.url().revealed(), slack.url().revealed()));
            await().atMost(TIMEOUT).until(() -> scrape().contains("parallax_deliveries_pending{receiver=\"ops\"} 0"));
            IncidentStory story = new IncidentStory();
            String opened = Topic.INCIDENTS.encode(story.opens());

            produce(
                    Topic.INCIDENTS,
                    story.id(),
                    "{not json",
                    null,
                    opened,
                    opened,
                    Topic.INCIDENTS.encode(story.recovers()));

            List<ConsumerRecord<String, String>> results = consume(Topic.DELIVERIES, 4);
            assertThat(results)
                    .extracting(ConsumerRecord::key)
                    .containsOnly(story.id().toString());
            assertThat(results)
                    .map(record -> Topic.DELIVERIES.decode(record.value()))
                    .extracting(DeliveryEvent::receiver, DeliveryEvent::alert, DeliveryEvent::result)
                    .containsExactlyInAnyOrder(
                            tuple("audit", IncidentEvent.Type.OPENED, DeliveryEvent.Result.DELIVERED),
                            tuple("audit", IncidentEvent.Type.RESOLVED, DeliveryEvent.Result.DELIVERED),
                            tuple("ops", IncidentEvent.Type.OPENED, DeliveryEvent.Result.DELIVERED),
                            tuple("ops", IncidentEvent.Type.RESOLVED, DeliveryEvent.Result.DELIVERED));
            assertThat(webhook.types()).containsExactly("incident.opened", "incident.resolved");
            assertThat(slack.posts().get(0).body()).contains("https://parallax.example.com/incidents/" + story.id());
            assertThat(consume(Topic.DEAD_LETTERS, 1))
                    .map(record -> Topic.DEAD_LETTERS.decode(record.value()))
                    .extracting(DeadLetter::topic, DeadLetter::value)
                    .containsExactly(tuple("parallax.incidents", "{not json"));
            assertThat(scrape())
                    .contains("parallax_deliveries_total{receiver=\"ops\",result=\"delivered\"} 2")
                    .doesNotContain(Inbox.TOKEN);
        }
    }

    @Test
    @Order(2)
    void obeysASilenceThatComesJustBeforeItsIncidentUntilItIsDeleted() throws Exception {
        try (Inbox webhook = new Inbox();
                Inbox deadMan = new Inbox()) {
            Files.writeString(Path.of(file), """
                    receivers: {name: second, type: webhook, url: "%s"}
                    alerts: {heartbeat-url: "%s"}
                    """.formatted(
                            webhook.url().revealed(), deadMan.url().revealed()));
            await().atMost(TIMEOUT).until(() -> scrape().contains("receiver=\"second\""));
            IncidentStory muted = new IncidentStory().about("muted.example.com");
            IncidentStory heard = new IncidentStory();
            Silence silence = IncidentStory.silence("muted.example.com", Instant.now(), Duration.ofHours(1));

            produce(Topic.SILENCES, silence.id(), "{not json", Topic.SILENCES.encode(silence));
            produce(
                    Topic.INCIDENTS,
                    muted.id(),
                    Topic.INCIDENTS.encode(muted.opens()),
                    Topic.INCIDENTS.encode(heard.opens()));
            await().atMost(TIMEOUT).until(() -> {
                produce(Topic.LIVENESS, muted.id(), Topic.LIVENESS.encode(new Liveness(Instant.now())));
                return !deadMan.posts().isEmpty() && !webhook.posts().isEmpty();
            });
            assertThat(webhook.posts())
                    .singleElement()
                    .satisfies(
                            post -> assertThat(post.body()).contains(heard.id().toString()));

            produce(Topic.SILENCES, silence.id(), (String) null);

            await().atMost(TIMEOUT).until(() -> webhook.posts().size() == 2);
            assertThat(webhook.posts().get(1).body())
                    .contains("incident.opened", muted.id().toString());
        }
    }

    private String scrape() throws IOException {
        try (InputStream body = metrics.toURL().openStream()) {
            // Prometheus's text format allows a comma after the last label.
            return new String(body.readAllBytes(), UTF_8).replace(",}", "}");
        }
    }

    private void produce(Topic<?> topic, UUID key, String... values) throws InterruptedException, ExecutionException {
        try (var producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", kafka), new StringSerializer(), new StringSerializer())) {
            for (String value : values) {
                producer.send(new ProducerRecord<>(topic.name(), key.toString(), value))
                        .get();
            }
        }
    }

    private List<ConsumerRecord<String, String>> consume(Topic<?> topic, int count) {
        List<ConsumerRecord<String, String>> records = new ArrayList<>();
        try (var consumer = new KafkaConsumer<>(
                Map.of("bootstrap.servers", kafka, "auto.offset.reset", "earliest"),
                new StringDeserializer(),
                new StringDeserializer())) {
            consumer.assign(consumer.partitionsFor(topic.name()).stream()
                    .map(part -> new TopicPartition(topic.name(), part.partition()))
                    .toList());
            await().atMost(TIMEOUT).pollInSameThread().until(() -> {
                consumer.poll(Duration.ofMillis(100)).forEach(records::add);
                return records.size() >= count;
            });
        }
        return records;
    }
}
