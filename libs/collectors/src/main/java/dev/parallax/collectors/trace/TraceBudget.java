package dev.parallax.collectors.trace;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/** What one trace may still spend. */
final class TraceBudget {
    static final int QUERIES = 600;
    static final Duration TIME = Duration.ofSeconds(20);

    private final AtomicInteger queriesLeft = new AtomicInteger(QUERIES);
    private final long deadline = System.nanoTime() + TIME.toNanos();

    /** Pays for one query. */
    void spend() {
        if (queriesLeft.decrementAndGet() < 0) {
            throw new TraceBlockedException("the trace needs more than " + QUERIES + " queries");
        }
        if (System.nanoTime() - deadline > 0) {
            throw new TraceBlockedException("the trace takes more than " + TIME.toSeconds() + " s");
        }
    }
}
