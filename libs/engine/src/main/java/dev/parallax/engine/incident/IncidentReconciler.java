package dev.parallax.engine.incident;

import dev.parallax.core.incident.Finding;
import dev.parallax.engine.evidence.name.Evidence;
import dev.parallax.engine.inquiry.Investigations;
import dev.parallax.engine.rules.DiagnosedFault;
import dev.parallax.engine.rules.parallax.VantageSilent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Compares one round's faults with the stored incidents, and decides on each incident's {@link Transition}. It takes
 * three steps, and each is given what it needs from those before it.
 */
final class IncidentReconciler {
    private final Evidence evidence;
    private final StoredIncidents stored;
    private final Confirmations confirmations;
    private final KafkaPathCheck kafkaPath;

    IncidentReconciler(
            Evidence evidence, StoredIncidents stored, Investigations investigations, KafkaPathCheck kafkaPath) {
        this.evidence = evidence;
        this.stored = stored;
        this.confirmations = new Confirmations(investigations);
        this.kafkaPath = kafkaPath;
    }

    /** Gives one transition for each open incident, and one for each incident that opens. */
    List<Transition> decide(List<DiagnosedFault> diagnosed) {
        RoundFaults faults = new RoundFaults(diagnosed, stored.open());
        List<Transition> ofOpen = decideOpenIncidents(faults);
        List<Transition.Opening> openings = decideOpenings(faults, new CoveredNames(ofOpen));
        List<Transition> handovers = decideHandovers(ofOpen, openings);
        // Handovers come last, so that a successor is stored and announced before the incident that points to it.
        return Stream.concat(
                        ofOpen.stream().filter(transition -> !(transition instanceof Transition.AwaitsSuccessor)),
                        Stream.concat(openings.stream(), handovers.stream()))
                .toList();
    }

    private List<Transition> decideOpenIncidents(RoundFaults faults) {
        var present = new PresentFaultDecider(evidence, confirmations, stored.flapWindow());
        var absent = new AbsentFaultDecider(evidence, confirmations, faults);
        return stored.open().stream()
                .map(open -> faults.of(open)
                        .map(fault -> present.decide(open, fault))
                        .orElseGet(() -> absent.decide(open)))
                .toList();
    }

    private List<Transition.Opening> decideOpenings(RoundFaults faults, CoveredNames covered) {
        List<Transition.Opening> openings = new ArrayList<>();
        for (DiagnosedFault fault : faults.withoutIncident()) {
            if (!mayBeKafkaOutage(fault)
                    && !covered.coversAllOf(fault)
                    && confirmations.ofFault(fault, Investigations.Depth.FULL)) {
                openings.add(stored.relapsed(fault.finding().key(), evidence.now())
                        .<Transition.Opening>map(closed -> new Transition.Reopens(closed, fault))
                        .orElseGet(() -> new Transition.Opens(UUID.randomUUID(), fault)));
            }
        }
        return openings;
    }

    /** A probe counts as silent only if its heartbeats could have come through. */
    private boolean mayBeKafkaOutage(DiagnosedFault fault) {
        return fault.rule() instanceof VantageSilent
                && fault.finding().vantages().stream()
                        .noneMatch(vantage -> kafkaPath.wouldHaveDelivered(vantage, evidence.now()));
    }

    private List<Transition> decideHandovers(List<Transition> ofOpen, List<Transition.Opening> openings) {
        Map<Finding.Key, UUID> openBefore = stored.open().stream()
                .collect(Collectors.toMap(
                        OpenIncident::key, open -> open.incident().id()));
        Map<Finding.Key, UUID> openedNow = openings.stream()
                .collect(Collectors.toMap(opening -> opening.fault().finding().key(), Transition.Opening::id));
        return ofOpen.stream()
                .filter(Transition.AwaitsSuccessor.class::isInstance)
                .map(Transition.AwaitsSuccessor.class::cast)
                .map(waiting -> handOver(waiting, openBefore, openedNow))
                .toList();
    }

    /** A successor that opens now has just been confirmed. One that was open already needs a fresh look at the names. */
    private Transition handOver(
            Transition.AwaitsSuccessor waiting, Map<Finding.Key, UUID> openBefore, Map<Finding.Key, UUID> openedNow) {
        OpenIncident open = waiting.open();
        UUID successor = openedNow.get(waiting.successor());
        if (successor == null
                && openBefore.containsKey(waiting.successor())
                && confirmations.ofSample(new NameHealth(open, evidence).names(), Investigations.Depth.PATIENT)) {
            successor = openBefore.get(waiting.successor());
        }
        if (successor == null) {
            return waiting;
        }
        return waiting.partlyRecovered() ? new Transition.Recovers(open) : new Transition.IsSuperseded(open, successor);
    }
}
