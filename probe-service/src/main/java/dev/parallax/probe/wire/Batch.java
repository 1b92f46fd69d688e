package dev.parallax.probe.wire;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Queries that go out together when it is closed. Waking the transport and a server costs more than a query does. */
public final class Batch implements AutoCloseable {
    private final DnsClient client;
    private final List<Exchange> exchanges = new ArrayList<>();

    public Batch(DnsClient client) {
        this.client = client;
    }

    /**
     * As {@link DnsClient#ask}, for a query that is asked again and again.
     *
     * @param query in wire form, which is left as it is
     * @param familiar the fingerprint of an earlier reply to it
     */
    public CompletableFuture<Receipt> ask(Server server, byte[] query, long familiar, Patience patience) {
        Exchange exchange = new Exchange(server, query, familiar, patience);
        exchanges.add(exchange);
        return client.followUp(exchange);
    }

    @Override
    public void close() {
        if (!exchanges.isEmpty()) {
            client.send(exchanges);
        }
    }
}
