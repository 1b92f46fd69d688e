package dev.parallax.engine.incident;

import dev.parallax.core.dns.Outcome;
import dev.parallax.core.fact.ClusterState;
import dev.parallax.core.incident.BlindSpot;
import dev.parallax.engine.catalogue.Catalogue;
import dev.parallax.engine.evidence.Visibility;
import dev.parallax.engine.evidence.name.Evidence;
import dev.parallax.engine.evidence.name.NameEvidence;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.evidence.name.VantageEvidence;
import dev.parallax.engine.rules.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What this round's evidence says of an open incident's names. */
final class NameHealth {
    private final OpenIncident open;
    private final Evidence evidence;
    private final List<NameEvidence> names;
    private final List<Symptom> symptoms = new ArrayList<>();
    private boolean anyHealthy;
    private boolean anyWatched;

    NameHealth(OpenIncident open, Evidence evidence) {
        this.open = open;
        this.evidence = evidence;
        this.names = open.tracking().questions().stream()
                .flatMap(question -> evidence.name(question).stream())
                .toList();
        this.anyWatched = open.tracking().failing().isEmpty()
                && (!names.isEmpty() || open.tracking().atRisk().isEmpty());
        for (IncidentTracking.Failing failing : open.tracking().failing()) {
            evidence.name(failing.question())
                    .ifPresent(name -> name.vantages().stream()
                            .filter(vantage -> failing.vantages().contains(vantage.name()))
                            .forEach(vantage -> {
                                List<Symptom> here = name.symptoms().stream()
                                        .filter(symptom -> symptom.vantage().equals(vantage))
                                        .toList();
                                symptoms.addAll(here);
                                anyWatched = true;
                                anyHealthy |= here.isEmpty()
                                        && name.seenAt(vantage)
                                                .filter(seen -> !mayStillBeWrong(
                                                        name, seen.fact().outcome()))
                                                .isPresent();
                            }));
        }
    }

    /** An answer that can no longer be compared with its load balancer has not thereby become right. */
    private boolean mayStillBeWrong(NameEvidence name, Outcome answer) {
        return !name.desiredRecords().targets().isEmpty()
                && !name.desiredRecords().leadsRight(answer)
                && Visibility.blindSpots(name).stream().anyMatch(this::wasSeenThrough);
    }

    private boolean wasSeenThrough(BlindSpot spot) {
        return open.tracking().sources().contains(spot.source());
    }

    private Stream<BlindSpot> blindSources() {
        Stream<BlindSpot> ofClusters = evidence.clusters().stream()
                .flatMap(cluster ->
                        Stream.of(ClusterState.Part.values()).flatMap(part -> cluster.blindSpot(part).stream()));
        return Stream.concat(ofClusters, names.stream().flatMap(name -> Visibility.blindSpots(name).stream()))
                .filter(this::wasSeenThrough);
    }

    /** The incident's names that are still watched. */
    List<NameEvidence> names() {
        return names;
    }

    /** The failures that remain among the lookups that the incident explained. */
    List<Symptom> symptoms() {
        return symptoms;
    }

    /** False once its names are no longer watched, or its vantages are all retired. */
    boolean isWatched() {
        List<String> vantages = open.incident().vantages();
        return anyWatched
                && (vantages.isEmpty()
                        || vantages.stream()
                                .anyMatch(name -> evidence.vantage(name).isPresent()));
    }

    boolean hadFailures() {
        return !open.tracking().failing().isEmpty();
    }

    /** Whether a lookup that the fault failed is now seen to work. */
    boolean isAnyHealthy() {
        return anyHealthy;
    }

    /** Whether the incident's vantages cannot show its fault: all are silent, or another fault fails the names there. */
    boolean isOutOfSight() {
        List<String> vantages = open.incident().vantages();
        if (Catalogue.rule(open.incident().cause())
                        .filter(rule -> rule instanceof Rule.OfLookup && !(rule instanceof Rule.OfSymptom))
                        .isPresent()
                && names.stream()
                        .allMatch(name -> name.symptoms().stream()
                                .anyMatch(symptom -> symptom.reachesApplications()
                                        && vantages.contains(symptom.vantage().name())))) {
            return true;
        }
        return !vantages.isEmpty()
                && vantages.stream()
                        .allMatch(name -> evidence.vantage(name)
                                .filter(vantage -> !vantage.isAlive())
                                .isPresent());
    }

    /** Whether a source or vantage that showed the fault is blind now, so that its absence proves nothing. */
    boolean isSourceOrVantageBlind() {
        return blindSources().findAny().isPresent();
    }

    /** Whether such a source is blind. Vantages do not count here, since the others still see the zone. */
    boolean isSourceBlind() {
        return blindSources().anyMatch(spot -> !spot.source().startsWith(VantageEvidence.source("")));
    }
}
