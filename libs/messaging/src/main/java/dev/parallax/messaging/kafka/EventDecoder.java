package dev.parallax.messaging.kafka;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.parallax.core.event.DeadLetter;
import dev.parallax.core.event.Topic;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.Startup;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jboss.logging.Logger;

/** Turns records into events. One that cannot be read goes to the dead-letter topic and blocks nothing. */
@Startup
@ApplicationScoped
public class EventDecoder {
    private static final Logger LOG = Logger.getLogger(EventDecoder.class);
    private static final int KEPT_CHARACTERS = 100_000;

    private final EventPublisher publisher;
    private final MeterRegistry metrics;

    EventDecoder(EventPublisher publisher, MeterRegistry metrics) {
        this.metrics = metrics;
        this.publisher = publisher;
        // Prometheus sees no increase in a counter that first appears at one.
        Topic.ALL.forEach(topic -> deadLetters(topic.name()).increment(0));
    }

    private Counter deadLetters(String topic) {
        return metrics.counter("parallax.dead.letters", "topic", topic);
    }

    public <T> List<T> decode(Topic<T> topic, Iterable<ConsumerRecord<String, String>> records) {
        List<T> events = new ArrayList<>();
        records.forEach(record -> decode(topic, record).ifPresent(events::add));
        return events;
    }

    /** Empty for a record without a value, too, and for an event that only a newer version understands. */
    public <T> Optional<T> decode(Topic<T> topic, ConsumerRecord<String, String> record) {
        try {
            return Optional.ofNullable(record.value()).flatMap(topic::read);
        } catch (IllegalArgumentException e) {
            bury(record, String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    /** For a handler that works in memory, and so would fail on the same event again: that one is a dead letter too. */
    public <T> void handle(Topic<T> topic, ConsumerRecord<String, String> record, Consumer<T> handler) {
        try {
            decode(topic, record).ifPresent(handler);
        } catch (RuntimeException e) {
            bury(record, e.toString());
        }
    }

    private void bury(ConsumerRecord<String, String> record, String complaint) {
        // It may quote the record, whose line breaks must not forge lines of the log.
        String reason = CharMatcher.javaIsoControl().replaceFrom(Ascii.truncate(complaint, 500, "..."), ' ');
        deadLetters(record.topic()).increment();
        LOG.warnf(
                "Offset %d of %s-%d cannot be read, and goes to %s: %s",
                record.offset(), record.topic(), record.partition(), Topic.DEAD_LETTERS.name(), reason);
        DeadLetter letter = new DeadLetter(
                record.topic(),
                record.partition(),
                record.offset(),
                reason,
                Ascii.truncate(record.value(), KEPT_CHARACTERS, "..."));
        var unused = publisher
                .publish(Topic.DEAD_LETTERS, record.topic(), letter)
                .exceptionally(failure -> {
                    LOG.warnf("The dead letter was not stored: %s", failure);
                    return null;
                });
    }
}
