package dev.parallax.testing.servers;

/** A running Kafka broker. */
public final class Broker implements AutoCloseable {
    private final String bootstrapServers;
    private final Runnable stop;

    Broker(String bootstrapServers, Runnable stop) {
        this.bootstrapServers = bootstrapServers;
        this.stop = stop;
    }

    public String bootstrapServers() {
        return bootstrapServers;
    }

    /** Stops the broker and discards its data. */
    @Override
    public void close() {
        stop.run();
    }
}
