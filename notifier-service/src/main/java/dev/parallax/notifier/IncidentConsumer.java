package dev.parallax.notifier;

import dev.parallax.core.event.Topic;
import dev.parallax.messaging.Decoder;
import dev.parallax.notifier.delivery.Notifier;
import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.enterprise.context.ApplicationScoped;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.eclipse.microprofile.reactive.messaging.Incoming;

@ApplicationScoped
class IncidentConsumer {
    private final Decoder decoder;
    private final Notifier notifier;

    IncidentConsumer(Decoder decoder, Notifier notifier) {
        this.decoder = decoder;
        this.notifier = notifier;
    }

    @Incoming("incidents")
    @Blocking
    void consume(ConsumerRecords<String, String> records) throws InterruptedException {
        notifier.take(decoder.decode(Topic.INCIDENTS, records));
    }
}
