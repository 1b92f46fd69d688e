package dev.parallax.probe;

import dev.parallax.collectors.schedule.CheckCounts;
import dev.parallax.collectors.schedule.LookupScheduler;
import dev.parallax.collectors.schedule.ReportQueue;
import dev.parallax.core.fact.Heartbeat;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToDoubleFunction;

/** The probe's meters. Their labels go no finer than a vantage. */
final class ProbeMetrics {
    private final MeterRegistry registry;
    private final LookupScheduler rounds;
    private final Set<String> vantages = ConcurrentHashMap.newKeySet();

    ProbeMetrics(MeterRegistry registry, LookupScheduler rounds, ReportQueue reportQueue) {
        this.registry = registry;
        this.rounds = rounds;
        FunctionCounter.builder("parallax.checks", rounds, LookupScheduler::done)
                .description("Checks done, each one name at one vantage")
                .register(registry);
        Gauge.builder("parallax.checks.scheduled", rounds, LookupScheduler::size)
                .description("Checks in the rounds")
                .register(registry);
        Gauge.builder("parallax.reports.waiting", reportQueue, ReportQueue::size)
                .description("Reports that wait to be published")
                .register(registry);
    }

    /** Does nothing for a vantage that it has already. */
    void add(String vantage) {
        if (!vantages.add(vantage)) {
            return;
        }
        timing(vantage, "on_time", CheckCounts::onTime);
        timing(vantage, "late", CheckCounts::late);
        timing(vantage, "skipped", CheckCounts::skipped);
        Gauge.builder(
                        "parallax.interval.stretch",
                        rounds,
                        all -> all.pace(vantage).map(Heartbeat.Pace::stretch).orElse(1.0))
                .description("By how much the query budget multiplies every interval; 1 while it is enough")
                .tag("vantage", vantage)
                .register(registry);
    }

    private void timing(String vantage, String timing, ToDoubleFunction<CheckCounts> count) {
        FunctionCounter.builder("parallax.checks.due", rounds.counts(vantage), count)
                .description("Checks that came due, by whether they were asked within a second of that")
                .tags("vantage", vantage, "timing", timing)
                .register(registry);
    }
}
