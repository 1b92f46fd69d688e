package dev.parallax.probe.schedule;

import dev.parallax.core.fact.EndpointVisit;
import dev.parallax.core.fact.Fact;
import dev.parallax.core.fact.Observation;
import dev.parallax.core.fact.Report;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What waits to be published: changes, answers to requests, and now and then an unchanged result. It holds the latest
 * report of each key alone, so its size is bounded however long Kafka is away.
 */
public final class Outbound {
    public static final Duration SUMMARY_EVERY = Duration.ofMinutes(5);

    private record Told(String gist, boolean doubtful, Instant at) {}

    private final Clock clock;
    private final Map<String, Told> told = new HashMap<>();
    private final Map<String, Report> waiting = new LinkedHashMap<>();

    public Outbound(Clock clock) {
        this.clock = clock;
    }

    /** The result of a round. That it raises doubt, or no longer does, counts as a change. */
    public synchronized void offer(Fact fact, boolean doubtful) {
        Told last = told.get(fact.key());
        if (last == null
                || last.doubtful != doubtful
                || !last.gist.equals(fact.gist())
                || Duration.between(last.at, clock.instant()).abs().compareTo(SUMMARY_EVERY) >= 0) {
            add(fact, null);
            told.put(fact.key(), new Told(fact.gist(), doubtful, clock.instant()));
        }
    }

    /** A fact that is published whether or not it changed. */
    public synchronized void add(Fact fact, @Nullable Instant requestedAt) {
        Instant now = clock.instant();
        if (fact instanceof Observation || fact instanceof EndpointVisit) {
            told.put(fact.key(), new Told(fact.gist(), false, now));
        }
        waiting.merge(fact.key(), new Report(fact, now, requestedAt), Outbound::replace);
        notifyAll();
    }

    public synchronized void forget(String key) {
        told.remove(key);
    }

    /** Waits for reports, and takes the oldest. */
    public synchronized List<Report> take(int most) throws InterruptedException {
        while (waiting.isEmpty()) {
            wait();
        }
        List<Report> taken = waiting.values().stream().limit(most).toList();
        taken.forEach(report -> waiting.remove(report.fact().key()));
        return taken;
    }

    /** Takes back what could not be published. */
    public synchronized void putBack(List<Report> reports) {
        reports.forEach(report -> waiting.merge(report.fact().key(), report, (newer, older) -> replace(older, newer)));
        notifyAll();
    }

    /** The newer report answers the older one's request as well. */
    private static Report replace(Report older, Report newer) {
        Instant requestedAt = Stream.of(older.requestedAt(), newer.requestedAt())
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .orElse(null);
        return new Report(newer.fact(), newer.observedAt(), requestedAt);
    }
}
