package dev.parallax.e2e.benchmark;

import static dev.parallax.e2e.benchmark.Table.text;

import java.time.Duration;
import java.util.OptionalDouble;

/**
 * A fleet that has taken on a set-up's checks.
 *
 * @param secondsToSchedule until its probes had them all
 * @param secondsToStore until each had a stored result and the fleet had caught up, if it did
 * @param peakMegabytes the most that the fleet had in that time
 */
record Watch(Fleet fleet, Setup setup, double secondsToSchedule, OptionalDouble secondsToStore, long peakMegabytes) {
    static final Duration PATIENCE = Duration.ofMinutes(12);

    private static final Duration POLL = Duration.ofSeconds(3);
    private static final int POLLS_PER_REPORT = 5;

    /** Returns when each check has been done and its result is stored, or when it is plain that this will not be. */
    static Watch begin(Fleet fleet, Setup setup) throws Exception {
        long start = System.nanoTime();
        fleet.configure(setup.yaml());
        OptionalDouble scheduledAfter = OptionalDouble.empty();
        OptionalDouble storedAfter = OptionalDouble.empty();
        long peak = 0;
        for (int poll = 1; storedAfter.isEmpty() && System.nanoTime() - start < PATIENCE.toNanos(); poll++) {
            Thread.sleep(POLL.toMillis());
            Level level = Level.of(fleet);
            peak = Math.max(peak, level.megabytes());
            double scheduled = fleet.probeMetrics().sum("parallax_checks_scheduled");
            double seconds = (System.nanoTime() - start) / 1e9;
            if (scheduled == setup.checks()) {
                scheduledAfter = OptionalDouble.of(scheduledAfter.orElse(seconds));
                if (level.isWithin(0, 0, setup) && fleet.hasStored(setup.checks())) {
                    storedAfter = OptionalDouble.of(seconds);
                }
            }
            if (poll % POLLS_PER_REPORT == 0 || storedAfter.isPresent()) {
                Table.progress(text("%,.0f of %,d checks are scheduled; %s", scheduled, setup.checks(), level));
            }
        }
        return new Watch(
                fleet,
                setup,
                scheduledAfter.orElseThrow(() -> new IllegalStateException(text(
                        "The probes did not get their %,d checks in %d minutes",
                        setup.checks(), PATIENCE.toMinutes()))),
                storedAfter,
                peak);
    }

    /** Waits while the JVMs compile and what followed from the first results ends. */
    Window after(Duration warmUp, Duration length) throws Exception {
        Thread.sleep(warmUp.toMillis());
        Table.progress(text("Measuring for %d s", length.toSeconds()));
        return Window.of(this, length);
    }
}
