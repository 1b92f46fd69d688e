package dev.parallax.diagnosis.web;

import com.google.common.collect.Comparators;
import dev.parallax.diagnosis.store.IncidentSearch;
import dev.parallax.diagnosis.web.chart.Chart;
import dev.parallax.diagnosis.web.chart.Periods;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import org.jdbi.v3.core.Handle;

/** Counts incidents for the chart. */
@Singleton
class Charts {
    private static final Duration SHORTEST = Duration.ofHours(1);

    private final PageQueries queries;

    Charts(PageQueries queries) {
        this.queries = queries;
    }

    /** Reaches back that far, or on a younger installation to its first incident. */
    Chart lately(Handle handle, IncidentSearch search, Duration reach, Instant until) {
        Instant first = Comparators.min(queries.firstOpening(handle).orElse(until), until.minus(SHORTEST));
        return between(handle, search, Comparators.max(first, until.minus(reach)), until);
    }

    Chart between(Handle handle, IncidentSearch search, Instant since, Instant until) {
        Periods periods = Periods.covering(Comparators.max(since, Instant.EPOCH), until);
        return new Chart(periods, search.countOpened(handle, periods.starts(), until));
    }
}
