package dev.parallax.messaging;

import com.google.common.base.Ascii;
import dev.parallax.core.event.DeadLetter;
import dev.parallax.core.event.Topic;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jboss.logging.Logger;

/** Turns records into events. One that cannot be read goes to the dead-letter topic and blocks nothing. */
@ApplicationScoped
public class Decoder {
    private static final Logger LOG = Logger.getLogger(Decoder.class);
    private static final int KEPT_CHARACTERS = 100_000;

    private final Publisher publisher;

    Decoder(Publisher publisher) {
        this.publisher = publisher;
    }

    public <T> List<T> decode(Topic<T> topic, Iterable<ConsumerRecord<String, String>> records) {
        List<T> events = new ArrayList<>();
        records.forEach(record -> decode(topic, record).ifPresent(events::add));
        return events;
    }

    /** Empty for a record without a value, too. */
    public <T> Optional<T> decode(Topic<T> topic, ConsumerRecord<String, String> record) {
        try {
            return Optional.ofNullable(record.value()).map(topic::decode);
        } catch (IllegalArgumentException e) {
            bury(record, Ascii.truncate(String.valueOf(e.getMessage()), 500, "..."));
            return Optional.empty();
        }
    }

    private void bury(ConsumerRecord<String, String> record, String reason) {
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
