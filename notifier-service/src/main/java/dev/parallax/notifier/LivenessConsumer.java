package dev.parallax.notifier;

import dev.parallax.core.event.Topic;
import dev.parallax.messaging.kafka.EventDecoder;
import dev.parallax.notifier.delivery.Notifier;
import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.enterprise.context.ApplicationScoped;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.eclipse.microprofile.reactive.messaging.Incoming;

@ApplicationScoped
class LivenessConsumer {
    private final EventDecoder decoder;
    private final Notifier notifier;

    LivenessConsumer(EventDecoder decoder, Notifier notifier) {
        this.decoder = decoder;
        this.notifier = notifier;
    }

    @Incoming("liveness")
    @Blocking
    void consume(ConsumerRecords<String, String> records) {
        decoder.decode(Topic.LIVENESS, records).forEach(notifier::recordLiveness);
    }
}
