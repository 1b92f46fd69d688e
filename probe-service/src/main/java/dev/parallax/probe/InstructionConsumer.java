package dev.parallax.probe;

import dev.parallax.core.event.Topic;
import dev.parallax.messaging.kafka.EventDecoder;
import io.smallrye.common.annotation.Blocking;
import jakarta.enterprise.context.ApplicationScoped;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.eclipse.microprofile.reactive.messaging.Incoming;

/** Reads what diagnosis tells every probe: what to watch, and what to look at now. */
@ApplicationScoped
public class InstructionConsumer {
    private final EventDecoder decoder;
    private final Probe probe;

    InstructionConsumer(EventDecoder decoder, Probe probe) {
        this.decoder = decoder;
        this.probe = probe;
    }

    @Incoming("targets")
    @Blocking
    void onTargets(ConsumerRecords<String, String> records) {
        for (ConsumerRecord<String, String> record : records) {
            if (record.value() == null) {
                probe.rounds().remove(record.key());
            } else {
                decoder.handle(Topic.TARGETS, record, probe.rounds()::put);
            }
        }
    }

    @Incoming("requests")
    @Blocking
    void onRequests(ConsumerRecords<String, String> records) {
        probe.answer(decoder.decode(Topic.REQUESTS, records));
    }
}
