package dev.parallax.notifier;

import dev.parallax.core.event.Topic;
import dev.parallax.messaging.Decoder;
import dev.parallax.notifier.delivery.Notifier;
import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.enterprise.context.ApplicationScoped;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.eclipse.microprofile.reactive.messaging.Incoming;

@ApplicationScoped
class LivenessConsumer {
    private final Decoder decoder;
    private final Notifier notifier;

    LivenessConsumer(Decoder decoder, Notifier notifier) {
        this.decoder = decoder;
        this.notifier = notifier;
    }

    @Incoming("liveness")
    @Blocking
    void consume(ConsumerRecords<String, String> records) {
        decoder.decode(Topic.LIVENESS, records).forEach(notifier::hear);
    }
}
