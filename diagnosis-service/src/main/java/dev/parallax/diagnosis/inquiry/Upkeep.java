package dev.parallax.diagnosis.inquiry;

import com.google.common.collect.Comparators;
import dev.parallax.core.dns.Question;
import dev.parallax.core.event.Task;
import dev.parallax.core.watch.Target;
import dev.parallax.diagnosis.evidence.Dated;
import dev.parallax.diagnosis.evidence.Evidence;
import dev.parallax.diagnosis.evidence.NameEvidence;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Keeps evidence fresh: often for open incidents, and slowly for all names, whose zones can rot while they work. */
public final class Upkeep {
    private static final Duration FASTEST = Duration.ofSeconds(5);
    private static final Duration SLOWEST_FOR_INCIDENTS = Duration.ofSeconds(30);
    private static final Duration SLOWEST_SWEEP = Duration.ofMinutes(5);
    private static final Duration FASTEST_LISTING_SWEEP = Duration.ofMinutes(1);
    private static final int INTERVALS_PER_SWEEP = 10;
    private static final int NAMES_PER_ROUND = 50;

    private Instant nextRound = Instant.MIN;

    /** Does a round at most once a second. Those who have waited longest go first. */
    public void plan(Evidence evidence, Set<Question> inIncidents, Agenda agenda) {
        Instant now = evidence.now();
        if (now.isBefore(nextRound)) {
            return;
        }
        nextRound = now.plusSeconds(1);
        Map<Boolean, Integer> taken = new HashMap<>();
        List<NameEvidence> names = new ArrayList<>(evidence.names());
        names.sort(Comparator.comparing(Upkeep::lastAsked));
        for (NameEvidence name : names) {
            boolean open = inIncidents.contains(name.question())
                    || name.liveVantages().stream()
                            .flatMap(vantage -> name.at(vantage).stream())
                            .anyMatch(Doubts::isSuspect);
            Duration interval = name.targets().stream()
                    .map(Target::interval)
                    .min(Comparator.naturalOrder())
                    .orElse(SLOWEST_FOR_INCIDENTS);
            Duration age = Comparators.max(
                    FASTEST,
                    open
                            ? Comparators.min(interval, SLOWEST_FOR_INCIDENTS)
                            : Comparators.min(interval.multipliedBy(INTERVALS_PER_SWEEP), SLOWEST_SWEEP));
            Duration listingAge = Comparators.max(age, open ? Agenda.PROVIDER_PAUSE : FASTEST_LISTING_SWEEP);
            Map<Boolean, List<Lead>> leads = Leads.of(name, now.minus(age), now.minus(listingAge)).stream()
                    .collect(Collectors.partitioningBy(lead -> lead.task() instanceof Task.OfProvider));
            // One reading of a provider serves any number of names.
            agenda.add(leads.getOrDefault(true, List.of()), false);
            List<Lead> queries = leads.getOrDefault(false, List.of());
            if (!queries.isEmpty() && taken.merge(open, 1, Integer::sum) <= NAMES_PER_ROUND) {
                agenda.add(queries, false);
            }
        }
    }

    private static Instant lastAsked(NameEvidence name) {
        return name.liveVantages().stream()
                .flatMap(vantage -> name.seenAt(vantage).stream())
                .map(Dated::requestedAt)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(Instant.MIN);
    }
}
