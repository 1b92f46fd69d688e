package dev.parallax.diagnosis.judge;

import dev.parallax.core.event.IncidentEvent;
import dev.parallax.engine.incident.RoundDecisions;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.function.Supplier;

/** What judging shows to Prometheus. On a replica that does not judge, the gauges are zero. */
@Singleton
class JudgingMetrics {
    private static final RoundDecisions.Tally IDLE = new RoundDecisions.Tally(0, 0, 0, 0, 0, false);

    private final MeterRegistry registry;
    private final Counter investigations;
    private final Timer rounds;
    private volatile RoundDecisions.Tally tally = IDLE;
    private volatile boolean judging;

    JudgingMetrics(MeterRegistry registry) {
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

    void judged(RoundDecisions.Tally latest, Duration took) {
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
