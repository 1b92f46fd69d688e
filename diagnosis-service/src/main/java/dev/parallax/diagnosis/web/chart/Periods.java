package dev.parallax.diagnosis.web.chart;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A stretch of time, cut into bars of a round length that begin at round times. */
public record Periods(Instant start, Duration step, int count) {
    private static final int MOST = 64;
    private static final List<Duration> STEPS = Stream.of(
                    "PT1M", "PT5M", "PT15M", "PT30M", "PT1H", "PT3H", "PT6H", "PT12H", "P1D", "P2D", "P7D", "P14D")
            .map(Duration::parse)
            .toList();

    public static Periods covering(Instant since, Instant until) {
        Duration length = Duration.between(since, until);
        Duration step = STEPS.stream()
                .filter(round -> length.dividedBy(round) < MOST - 1)
                .findFirst()
                .orElse(Duration.ofDays(length.toDays() / (MOST - 2) + 1));
        Instant start =
                Instant.ofEpochSecond(Math.floorDiv(since.getEpochSecond(), step.toSeconds()) * step.toSeconds());
        return new Periods(start, step, (int) Duration.between(start, until).dividedBy(step) + 1);
    }

    public List<Instant> starts() {
        return IntStream.range(0, count).mapToObj(this::startOf).toList();
    }

    /** So many that ticks fall on round times too. */
    int barsPerTick(int mostTicks) {
        return STEPS.stream()
                .filter(round -> round.toSeconds() % step.toSeconds() == 0)
                .map(round -> (int) round.dividedBy(step))
                .filter(bars -> bars * mostTicks >= count)
                .findFirst()
                .orElse(count / mostTicks + 1);
    }

    Instant startOf(int period) {
        return start.plus(step.multipliedBy(period));
    }
}
