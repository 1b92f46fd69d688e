package dev.parallax.diagnosis.judge;

import dev.parallax.core.event.IncidentEvent;
import dev.parallax.diagnosis.incident.Decisions;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.function.Supplier;

/** What judging shows to Prometheus. On a replica that does not judge, the gauges are zero. */
@Singleton
class JudgeMetrics {
    private static final Decisions.Tally IDLE = new Decisions.Tally(0, 0, 0, 0, 0, false);

    private final MeterRegistry registry;
    private final Counter investigations;
    private final Timer rounds;
    private volatile Decisions.Tally tally = IDLE;
    private volatile boolean judging;

    JudgeMetrics(MeterRegistry registry) {
        this.registry = registry;
        investigations = registry.counter("parallax.investigations");
        rounds = registry.timer("parallax.judge.rounds");
        gauge("parallax.judge.active", () -> judging ? 1 : 0);
        gauge("parallax.judge.deaf", () -> tally.deaf() ? 1 : 0);
        gauge("parallax.names.watched", () -> tally.watched());
        gauge("parallax.names.judged", () -> tally.judged());
        gauge("parallax.vantages.heard", () -> tally.heard());
        gauge("parallax.vantages.silent", () -> tally.silent());
    }

    private void gauge(String name, Supplier<Number> value) {
        Gauge.builder(name, value).register(registry);
    }

    void judged(Decisions.Tally latest, Duration took) {
        tally = latest;
        judging = true;
        investigations.increment(latest.investigated());
        rounds.record(took);
    }

    void idle() {
        tally = IDLE;
        judging = false;
    }

    void alerted(IncidentEvent.Type type, String cause) {
        registry.counter("parallax.incident.events", "type", type.word(), "cause", cause)
                .increment();
    }
}
