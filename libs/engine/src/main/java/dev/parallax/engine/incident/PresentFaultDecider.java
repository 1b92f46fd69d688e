package dev.parallax.engine.incident;

import dev.parallax.engine.evidence.name.Evidence;
import dev.parallax.engine.inquiry.Investigations;
import dev.parallax.engine.rules.DiagnosedFault;
import java.time.Duration;

/** Decides on the transition of an open incident whose fault is still found. */
record PresentFaultDecider(Evidence evidence, Confirmations confirmations, Duration flapWindow) {
    Transition decide(OpenIncident open, DiagnosedFault fault) {
        boolean sourceBlind = new NameHealth(open, evidence).isSourceBlind();
        if (fault.finding().severity() != open.incident().severity()) {
            return mayChangeSeverity(open, fault, sourceBlind)
                    ? new Transition.ChangesSeverity(open, fault, sourceBlind)
                    : new Transition.KeepsSeverity(open);
        }
        if (open.lastNotified().catchingUp(fault, evidence.now()).isFarExceededBy(fault.finding())) {
            return new Transition.Spreads(open, fault, sourceBlind);
        }
        return open.isRepaired() || open.isPaused()
                ? new Transition.Returns(open, fault, sourceBlind)
                : new Transition.Persists(open, fault, sourceBlind);
    }

    private boolean mayChangeSeverity(OpenIncident open, DiagnosedFault fault, boolean sourceBlind) {
        if (fault.finding().severity().compareTo(open.incident().severity()) > 0) {
            return confirmations.ofFault(fault, Investigations.Depth.FULL);
        }
        // It falls at most once in a flap window, so a severity that goes up and down ends by staying up.
        return !sourceBlind
                && !open.lastNotified().wasLoweredWithin(flapWindow, evidence.now())
                && confirmations.ofFault(fault, Investigations.Depth.PATIENT);
    }
}
