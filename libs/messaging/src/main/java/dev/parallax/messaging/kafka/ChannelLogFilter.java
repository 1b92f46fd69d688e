package dev.parallax.messaging.kafka;

import dev.parallax.messaging.worker.Worker;
import java.util.logging.Logger;

/** During an outage the channels would log a stack trace for every record and commit. {@link KafkaMonitor} says it once. */
final class ChannelLogFilter {
    /** Held, since a logger that nothing refers to may be collected along with its filter. */
    private static final Logger CHANNELS = Logger.getLogger("io.smallrye.reactive.messaging.kafka");

    private ChannelLogFilter() {}

    static void install() {
        CHANNELS.setFilter(entry -> entry.getThrown() == null || !Worker.isServerOutage(entry.getThrown()));
    }
}
