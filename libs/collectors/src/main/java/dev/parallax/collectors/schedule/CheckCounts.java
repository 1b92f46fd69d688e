package dev.parallax.collectors.schedule;

import java.time.Duration;
import java.util.concurrent.atomic.LongAdder;

/** Counts one vantage's checks, for as long as the process runs. */
public final class CheckCounts {
    /** A check is on time if its query is on the wire this soon after its configured interval asks for it. */
    public static final Duration GRACE = Duration.ofSeconds(1);

    private static final long GRACE_NANOS = GRACE.toNanos();

    private final LongAdder onTime = new LongAdder();
    private final LongAdder late = new LongAdder();
    private final LongAdder skipped = new LongAdder();

    void done(long nanosLate) {
        (nanosLate <= GRACE_NANOS ? onTime : late).increment();
    }

    void skip(long rounds) {
        skipped.add(rounds);
    }

    public long onTime() {
        return onTime.sum();
    }

    public long late() {
        return late.sum();
    }

    /** Never asked, because the one before still waited or the process was paused. */
    public long skipped() {
        return skipped.sum();
    }

    public long done() {
        return onTime() + late();
    }
}
