package dev.parallax.engine.incident;

import com.google.common.collect.Comparators;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import dev.parallax.core.dns.Question;
import dev.parallax.core.incident.Finding;
import dev.parallax.engine.evidence.name.Evidence;
import dev.parallax.engine.inquiry.Investigations;
import dev.parallax.engine.rules.DiagnosedFault;
import dev.parallax.engine.rules.parallax.VantageSilent;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares one round's faults with the stored incidents, and decides on each incident's {@link Transition}. It takes
 * three steps, and each is given what it needs from those before it.
 */
final class IncidentReconciler {
    private record Successor(UUID id, boolean hasAlerted, boolean justConfirmed) {}

    private final Evidence evidence;
    private final StoredIncidents stored;
    private final Confirmations confirmations;
    private final KafkaPathCheck kafkaPath;
    private final StormPauses pauses;

    IncidentReconciler(
            Evidence evidence,
            StoredIncidents stored,
            Investigations investigations,
            KafkaPathCheck kafkaPath,
            StormPauses pauses) {
        this.pauses = pauses;
        this.evidence = evidence;
        this.stored = stored;
        this.confirmations = new Confirmations(investigations);
        this.kafkaPath = kafkaPath;
    }

    /** Gives one transition for each open incident, and one for each incident that opens. */
    List<Transition> decide(List<DiagnosedFault> diagnosed) {
        RoundFaults faults = new RoundFaults(diagnosed, stored.open(), evidence.now());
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
        var present = new PresentFaultDecider(evidence, confirmations, faults, stored);
        var absent = new AbsentFaultDecider(evidence, confirmations, faults);
        return stored.open().stream()
                .map(open -> pauses.sitsOut(open, evidence.now())
                        ? new Transition.SitsOut(open)
                        : faults.of(open)
                                .map(fault -> present.decide(open, fault))
                                .orElseGet(() -> absent.decide(open)))
                .toList();
    }

    private List<Transition.Opening> decideOpenings(RoundFaults faults, CoveredNames covered) {
        List<Transition.Opening> openings = new ArrayList<>();
        for (DiagnosedFault fault : faults.withoutIncident()) {
            if (!mayBeKafkaOutage(fault) && !covered.coversAllOf(fault) && confirmations.ofNewFault(fault)) {
                openings.add(opening(fault));
            }
        }
        return openings;
    }

    private Transition.Opening opening(DiagnosedFault fault) {
        OpenIncident closed = stored.relapsed(fault.key(), evidence.now()).orElse(null);
        Duration wait = fault.timeToSettle(stored.settle());
        if (wait.isZero()) {
            return closed == null || closed.isSettling()
                    ? new Transition.Opens(UUID.randomUUID(), fault)
                    : new Transition.Reopens(closed, fault);
        }
        Instant since = firstSeen(fault);
        Settling settling = closed == null ? Settling.first(since) : Settling.after(closed, since, stored.flapWindow());
        return closed != null && settling.isOneBlipTooMany()
                ? new Transition.Flaps(closed, fault, settling)
                : new Transition.IsRecorded(
                        closed == null ? UUID.randomUUID() : closed.incident().id(),
                        closed,
                        fault,
                        settling,
                        since.plus(wait));
    }

    /** Better evidence may change a fault's cause while it settles. That does not start its wait again. */
    private Instant firstSeen(DiagnosedFault fault) {
        SetMultimap<Question, String> lookups = HashMultimap.create();
        fault.symptoms()
                .forEach(symptom ->
                        lookups.put(symptom.name().question(), symptom.vantage().name()));
        return stored.open().stream()
                .filter(open -> open.isSettling()
                        && open.tracking().failing().stream()
                                .anyMatch(failing ->
                                        !Collections.disjoint(failing.vantages(), lookups.get(failing.question()))))
                .flatMap(open -> Stream.ofNullable(open.tracking().settling()))
                .map(Settling::since)
                .reduce(confirmations.beganAt(fault).orElse(evidence.now()), Comparators::min);
    }

    /** A probe counts as silent only if its heartbeats could have come through. */
    private boolean mayBeKafkaOutage(DiagnosedFault fault) {
        return fault.rule() instanceof VantageSilent
                && fault.finding().vantages().stream()
                        .noneMatch(vantage -> kafkaPath.wouldHaveDelivered(vantage, evidence.now()));
    }

    private List<Transition> decideHandovers(List<Transition> ofOpen, List<Transition.Opening> openings) {
        Map<Finding.Key, Successor> successors = new HashMap<>();
        stored.open()
                .forEach(open ->
                        successors.put(open.key(), new Successor(open.incident().id(), !open.isSettling(), false)));
        for (Transition transition : ofOpen) {
            if (transition instanceof Transition.Settles settles) {
                successors.put(
                        settles.open().key(),
                        new Successor(settles.open().incident().id(), true, true));
            }
        }
        openings.forEach(opening -> successors.put(
                opening.fault().key(), new Successor(opening.id(), !(opening instanceof Transition.IsRecorded), true)));
        return ofOpen.stream()
                .filter(Transition.AwaitsSuccessor.class::isInstance)
                .map(Transition.AwaitsSuccessor.class::cast)
                .map(waiting -> handOver(waiting, successors.get(waiting.successor())))
                .toList();
    }

    /** An incident that has alerted hands over only to one that has too. One that was open already needs a fresh look at the names. */
    private Transition handOver(Transition.AwaitsSuccessor waiting, @Nullable Successor successor) {
        OpenIncident open = waiting.open();
        if (successor == null
                || !(successor.hasAlerted || open.isSettling())
                || !(successor.justConfirmed
                        || confirmations.ofSample(
                                new NameHealth(open, evidence).names(), Investigations.Depth.PATIENT))) {
            return waiting;
        }
        return waiting.partlyRecovered()
                ? new Transition.Recovers(open)
                : new Transition.IsSuperseded(open, successor.id);
    }
}
