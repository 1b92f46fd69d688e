package dev.parallax.collectors.schedule;

import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** Starts at the wall clock's time, and follows none of its steps. Each reading is later than the one before. */
public final class SteadyClock implements InstantSource {
    private final Instant anchor;
    private final LongSupplier nanoTime;
    private final long anchoredAt;
    private long micros = -1;

    public SteadyClock(Instant anchor, LongSupplier nanoTime) {
        // PostgreSQL keeps no finer times.
        this.anchor = anchor.truncatedTo(ChronoUnit.MICROS);
        this.nanoTime = nanoTime;
        this.anchoredAt = nanoTime.getAsLong();
    }

    @Override
    public synchronized Instant instant() {
        micros = Math.max(micros + 1, TimeUnit.NANOSECONDS.toMicros(nanoTime.getAsLong() - anchoredAt));
        return anchor.plus(micros, ChronoUnit.MICROS);
    }
}
