package dev.parallax.engine.incident;

import dev.parallax.core.incident.Finding;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.folding.Folding;
import dev.parallax.engine.rules.DiagnosedFault;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.resolver.ResolverLosesQueries;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The faults that one round has found, indexed so that no incident has to search them. */
final class RoundFaults {
    private final Map<Finding.Key, DiagnosedFault> byKey;
    private final Map<Symptom, DiagnosedFault> bySymptom = new HashMap<>();
    private final Map<Finding.Key, Finding.Key> foldedInto;
    private final List<DiagnosedFault> withoutIncident;
    private final Map<String, DiagnosedFault> newByZone = new HashMap<>();

    RoundFaults(List<DiagnosedFault> diagnosed, List<OpenIncident> open, Instant now) {
        Folding.Result folded = Folding.of(diagnosed, new StandingIncidents(open, now));
        List<DiagnosedFault> faults = folded.faults();
        foldedInto = folded.foldedInto();
        byKey = faults.stream()
                .collect(Collectors.toMap(fault -> fault.finding().key(), fault -> fault));
        faults.forEach(fault -> fault.symptoms().forEach(symptom -> bySymptom.put(symptom, fault)));
        Set<Finding.Key> openKeys = open.stream().map(OpenIncident::key).collect(Collectors.toSet());
        withoutIncident = faults.stream()
                .filter(fault -> !openKeys.contains(fault.finding().key()))
                .toList();
        withoutIncident.stream()
                .filter(fault -> fault.rule() instanceof Rule.OfZone
                        && fault.finding().severity().isAlarming())
                .forEach(fault -> newByZone.putIfAbsent(fault.finding().subject(), fault));
    }

    /** The incident's own fault, if it is still found. */
    Optional<DiagnosedFault> of(OpenIncident open) {
        return Optional.ofNullable(byKey.get(open.key()));
    }

    /** The fault that now stands for the incident's own, and for others like it. */
    Optional<Finding.Key> foldOf(OpenIncident open) {
        return Optional.ofNullable(foldedInto.get(open.key()));
    }

    /** The loss of queries at one of these vantages. */
    Optional<DiagnosedFault> lossAt(List<String> vantages) {
        return byKey.values().stream()
                .filter(fault -> fault.rule() instanceof ResolverLosesQueries
                        && fault.finding().severity().isAlarming()
                        && vantages.contains(fault.finding().subject()))
                .findFirst();
    }

    /** Every symptom has one, if only {@code unexplained}. */
    DiagnosedFault explaining(Symptom symptom) {
        return Objects.requireNonNull(bySymptom.get(symptom));
    }

    List<DiagnosedFault> withoutIncident() {
        return withoutIncident;
    }

    /** The first alarming fault of that zone that has no incident yet. */
    Optional<DiagnosedFault> newOnZone(String zone) {
        return Optional.ofNullable(newByZone.get(zone));
    }
}
