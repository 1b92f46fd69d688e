package dev.parallax.diagnosis.web.path;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import dev.parallax.core.fact.Delegation;
import dev.parallax.core.fact.Fact;
import dev.parallax.core.fact.Heartbeat;
import dev.parallax.core.fact.Listing;
import dev.parallax.core.fact.Observation;
import dev.parallax.core.fact.Trace;
import dev.parallax.core.incident.Incident;
import dev.parallax.diagnosis.store.EvidenceStore;
import dev.parallax.diagnosis.store.VantageStore;
import dev.parallax.engine.evidence.facts.DatedFact;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Fetches the few facts that label an incident's path. */
@Singleton
public class PathFactsReader {
    /** An open incident's facts are renewed far more often, so an older one is left over from something else. */
    private static final Duration CURRENT = Duration.ofMinutes(6);

    private final EvidenceStore evidence;
    private final VantageStore vantages;
    private final Clock clock;

    PathFactsReader(EvidenceStore evidence, VantageStore vantages, Clock clock) {
        this.evidence = evidence;
        this.vantages = vantages;
        this.clock = clock;
    }

    public PathFacts about(Handle handle, Incident incident, @Nullable Question question) {
        if (incident.status() == Incident.Status.RESOLVED) {
            return PathFacts.NONE;
        }
        List<Heartbeat> heartbeats = vantages.all(handle).stream()
                .map(VantageStore.Announced::heartbeat)
                .toList();
        List<Fact> facts = new ArrayList<>(heartbeats.stream()
                .filter(beat -> incident.vantages().contains(beat.vantage().name()))
                .toList());
        if (question == null) {
            return new PathFacts(facts);
        }
        facts.addAll(current(
                handle,
                Stream.concat(
                                Stream.of(Trace.key(question)),
                                incident.vantages().stream().map(vantage -> Observation.key(vantage, question)))
                        .toList()));

        Name subject = Name.of(incident.subject());
        Stream<String> cuts = Stream.concat(
                        Stream.of(subject),
                        new PathFacts(facts).steps().stream().flatMap(step -> step.zones().stream()))
                .map(Delegation::key);
        Stream<String> listings = heartbeats.stream()
                .flatMap(beat -> beat.providers().stream())
                .flatMap(reads -> Stream.of(question.name(), subject).map(name -> Listing.key(reads.provider(), name)));
        facts.addAll(current(handle, Stream.concat(cuts, listings).distinct().toList()));
        return new PathFacts(facts);
    }

    private List<Fact> current(Handle handle, Collection<String> keys) {
        Instant oldest = clock.instant().minus(CURRENT);
        return evidence.find(handle, keys).values().stream()
                .filter(dated -> dated.receivedAt().isAfter(oldest))
                .map(DatedFact::fact)
                .sorted(Comparator.comparing(Fact::key))
                .toList();
    }
}
