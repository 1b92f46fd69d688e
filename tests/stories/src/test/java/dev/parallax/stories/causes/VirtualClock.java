package dev.parallax.stories.causes;

import com.google.common.base.Stopwatch;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.atomic.AtomicReference;

/** Stands still until it is moved. */
public final class VirtualClock extends Clock {
    // The present, since the command line judges signatures by the real clock.
    private final AtomicReference<Instant> now =
            new AtomicReference<>(Instant.now().truncatedTo(ChronoUnit.SECONDS));

    private final Stopwatch running = Stopwatch.createUnstarted();

    public void advance(Duration time) {
        now.updateAndGet(before -> before.plus(time));
    }

    /** Lets it run from now on. The command line waits in real time to see whether a TTL counts down. */
    public void run() {
        running.start();
    }

    @Override
    public Instant instant() {
        return now.get().plus(running.elapsed());
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        throw new UnsupportedOperationException("stories are told in UTC");
    }
}
