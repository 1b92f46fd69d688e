package dev.parallax.e2e.benchmark;

import com.google.common.collect.Maps;
import dev.parallax.e2e.Metrics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;

/**
 * What a fleet did in a stretch of time.
 *
 * @param scheduled how many checks it should do in each interval
 */
record Window(int scheduled, Counts first, Counts last, List<Level> levels) {
    private static final Duration BETWEEN_LEVELS = Duration.ofSeconds(5);

    /** What only grows. */
    record Counts(
            long nanoTime,
            Metrics probe,
            long queries,
            double fleetCpu,
            Map<String, Double> cpu,
            long kafkaBytes,
            long databaseBytes) {
        static Counts of(Fleet fleet, Nsd resolver) throws Exception {
            return new Counts(
                    System.nanoTime(),
                    fleet.metrics(Fleet.PROBE),
                    resolver.queries(),
                    fleet.whole().cpuSeconds(),
                    new LinkedHashMap<>(Maps.transformValues(fleet.processes(), Proc::cpuSeconds)),
                    fleet.kafkaBytes(),
                    fleet.databaseBytes());
        }
    }

    /** What should stay flat. */
    record Level(long lag, double reportsWaiting, long megabytes) {
        static Level of(Fleet fleet) throws Exception {
            return new Level(
                    fleet.lag(),
                    fleet.metrics(Fleet.PROBE).sum("parallax_reports_waiting"),
                    fleet.whole().megabytes());
        }
    }

    static Window watch(Fleet fleet, Nsd resolver, int scheduled, Duration length) throws Exception {
        Counts first = Counts.of(fleet, resolver);
        List<Level> levels = new ArrayList<>();
        for (long left = length.toNanos(); left > 0; left = first.nanoTime + length.toNanos() - System.nanoTime()) {
            TimeUnit.NANOSECONDS.sleep(Math.min(left, BETWEEN_LEVELS.toNanos()));
            levels.add(Level.of(fleet));
        }
        return new Window(scheduled, first, Counts.of(fleet, resolver), levels);
    }

    double growth(ToDoubleFunction<Counts> count) {
        return count.applyAsDouble(last) - count.applyAsDouble(first);
    }

    double seconds() {
        return (last.nanoTime - first.nanoTime) / 1e9;
    }

    double checksByProbe() {
        return growth(counts -> counts.probe.sum("parallax_checks_total"));
    }

    /** Investigations' queries are no checks, and a check that the server did not see is none either. */
    double checks() {
        return Math.min(checksByProbe(), growth(Counts::queries));
    }

    double cpuSeconds(String process) {
        return growth(counts -> counts.cpu.get(process));
    }

    /** Of all that should have been done, whether or not the probe knew that they were due. */
    double shareOnTime() {
        double due = Math.max(
                growth(counts -> counts.probe.sum("parallax_checks_due_total")),
                scheduled * seconds() / Options.INTERVAL.toSeconds());
        return Math.min(checks(), growth(counts -> counts.probe.sum("parallax_checks_due_total", "on_time"))) / due;
    }

    /** The mean of the first quarter. */
    double early(ToDoubleFunction<Level> level) {
        return mean(levels.subList(0, quarter()), level);
    }

    double late(ToDoubleFunction<Level> level) {
        return mean(levels.subList(levels.size() - quarter(), levels.size()), level);
    }

    private int quarter() {
        return Math.max(1, levels.size() / 4);
    }

    private static double mean(List<Level> levels, ToDoubleFunction<Level> level) {
        return levels.stream().mapToDouble(level).average().orElseThrow();
    }
}
