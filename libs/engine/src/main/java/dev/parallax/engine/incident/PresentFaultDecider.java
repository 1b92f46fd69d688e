package dev.parallax.engine.incident;

import dev.parallax.engine.evidence.name.Evidence;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.inquiry.Investigations;
import dev.parallax.engine.rules.DiagnosedFault;
import java.time.Instant;
import java.util.List;

/** Decides on the transition of an open incident whose fault is still found. */
record PresentFaultDecider(Evidence evidence, Confirmations confirmations, RoundFaults faults, StoredIncidents stored) {
    Transition decide(OpenIncident open, DiagnosedFault fault) {
        NameHealth health = new NameHealth(open, evidence);
        Sighting seen = new Sighting(open, fault, health.isSourceBlind(), health.hidden(faults));
        Settling settling = open.tracking().settling();
        if (settling != null) {
            return hasLasted(fault, settling.since()) && confirmations.ofFault(fault, Investigations.Depth.FULL)
                    ? new Transition.Settles(seen, settling)
                    : new Transition.Persists(seen);
        }
        int rise = fault.finding().severity().compareTo(open.incident().severity());
        if (rise != 0) {
            return rise > 0 ? rise(seen) : fall(seen);
        }
        if (isOnlyNarrowedByOutage(seen) || isWidenedUnconfirmed(seen)) {
            return new Transition.KeepsItsState(open);
        }
        if (open.lastNotified().catchingUp(fault, evidence.now()).isFarExceededBy(fault.finding())) {
            return new Transition.Spreads(seen);
        }
        return open.isRepaired() || open.isPaused() ? new Transition.Returns(seen) : new Transition.Persists(seen);
    }

    private boolean hasLasted(DiagnosedFault fault, Instant since) {
        return !since.plus(fault.timeToSettle(stored.settle())).isAfter(evidence.now());
    }

    /** A rise that may pass waits, as a new fault does. */
    private Transition rise(Sighting seen) {
        Instant since = seen.open().tracking().risingSince();
        if (since == null && !hasLasted(seen.fault(), evidence.now())) {
            return new Transition.BeginsToRise(seen.open());
        }
        return (since == null || hasLasted(seen.fault(), since))
                        && confirmations.ofFault(seen.fault(), Investigations.Depth.FULL)
                ? new Transition.ChangesSeverity(seen)
                : new Transition.KeepsItsState(seen.open());
    }

    /** It falls at most once in a flap window, so a severity that goes up and down ends by staying up. */
    private Transition fall(Sighting seen) {
        return !seen.sourceBlind()
                        && seen.hidden().isEmpty()
                        && !seen.open().lastNotified().wasLoweredWithin(stored.flapWindow(), evidence.now())
                        && confirmations.ofFault(seen.fault(), Investigations.Depth.PATIENT)
                ? new Transition.ChangesSeverity(seen)
                : new Transition.KeepsItsState(seen.open());
    }

    private static boolean isOnlyNarrowedByOutage(Sighting seen) {
        return !seen.hidden().isEmpty()
                && !seen.open().isRepaired()
                && !seen.open().isPaused()
                && IncidentTracking.failing(seen.fault(), seen.hidden())
                        .equals(seen.open().tracking().failing());
    }

    /** The first timeouts of a vantage's own outage look like any other fault's, until its resolver has been tested. */
    private boolean isWidenedUnconfirmed(Sighting seen) {
        List<String> reached = seen.open().height().vantages();
        return !confirmations.ofSample(
                seen.fault().symptoms().stream()
                        .filter(symptom -> symptom.isBreakdown()
                                && !reached.contains(symptom.vantage().name()))
                        .map(Symptom::name)
                        .distinct()
                        .toList(),
                Investigations.Depth.DNS_ONLY);
    }
}
