package dev.parallax.engine.incident;

import dev.parallax.core.incident.Finding;
import dev.parallax.engine.catalogue.Catalogue;
import dev.parallax.engine.evidence.name.Evidence;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.inquiry.Investigations;
import dev.parallax.engine.rules.DiagnosedFault;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.parallax.Unexplained;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Decides on the transition of an open incident whose fault is no longer found. */
record AbsentFaultDecider(Evidence evidence, Confirmations confirmations, RoundFaults faults) {
    Transition decide(OpenIncident open) {
        NameHealth health = new NameHealth(open, evidence);
        if (!health.isWatched()) {
            return new Transition.IsRemoved(open);
        }
        Optional<Finding.Key> fold = faults.foldOf(open);
        if (fold.isPresent()) {
            return new Transition.AwaitsSuccessor(open, fold.get(), false);
        }
        if (!health.hadFailures()) {
            return afterRisk(open, health);
        }
        return health.symptoms().isEmpty() ? afterFailures(open, health) : whileLookupsFail(open, health);
    }

    /** The fault failed no lookup, so working lookups do not show that it is over. */
    private Transition afterRisk(OpenIncident open, NameHealth health) {
        if (health.isSourceBlind() && !open.isSettling()) {
            return new Transition.IsHeldWhileBlind(open);
        }
        Optional<DiagnosedFault> successor = faults.newOnZone(open.incident().subject());
        if (successor.isPresent()) {
            return new Transition.AwaitsSuccessor(
                    open, successor.get().finding().key(), false);
        }
        return health.isOutOfSight()
                ? new Transition.AwaitsRecovery(open)
                : recovery(open, health, Investigations.Depth.PATIENT);
    }

    /** None of the lookups that the fault failed is seen to fail now. */
    private Transition afterFailures(OpenIncident open, NameHealth health) {
        // A new fault of the same zone may be the old one, seen without the blind source.
        return health.isSourceBlind()
                        && !open.isSettling()
                        && faults.newOnZone(open.incident().subject()).isPresent()
                ? new Transition.IsHeldWhileBlind(open)
                : recoveryIfAnyLookupWorks(open, health);
    }

    /** Some of its lookups still fail, and other faults explain them now. */
    private Transition whileLookupsFail(OpenIncident open, NameHealth health) {
        Optional<Rule> rule = Catalogue.rule(open.incident().cause());
        List<Symptom> symptoms = rule.filter(Rule.OfVantage.class::isInstance).isPresent()
                ? health.symptoms()
                : health.symptoms().stream()
                        .filter(symptom -> !isMaskedByResolver(symptom))
                        .toList();
        Optional<DiagnosedFault> deepest =
                symptoms.stream().map(faults::explaining).min(Comparator.comparingInt(AbsentFaultDecider::rank));
        if (deepest.isEmpty()) {
            return recoveryIfAnyLookupWorks(open, health);
        }
        // One that never alerted must not keep the fault that is left from alerting.
        if (open.isSettling()) {
            return new Transition.AwaitsSuccessor(open, deepest.get().key(), health.isAnyHealthy());
        }
        boolean onlyCachesFail = onlyCachesFail(symptoms);
        boolean noDeeperCause =
                rank(deepest.get()) >= Catalogue.rank(open.incident().cause());
        if (noDeeperCause && (onlyCachesFail ? health.isSourceBlind() : health.isSourceOrVantageBlind())) {
            return new Transition.IsHeldWhileBlind(open);
        }
        if (onlyCachesFail
                && rule.filter(own -> CacheAftereffects.outlivesItsRepair(own)
                                || CacheAftereffects.isRecoveringResolver(own, health))
                        .isPresent()
                && CacheAftereffects.mayStillBeCached(open, symptoms, evidence.now())) {
            return repair(open, symptoms);
        }
        // A resolver that fails a share of its lookups in another way has not recovered.
        boolean stillAiling = isOfResolver(open)
                && deepest.get().mayPass()
                && symptoms.stream().allMatch(Symptom::isBreakdown)
                && (deepest.get().rule() instanceof Rule.OfVantage
                        || deepest.get().rule() instanceof Unexplained);
        return new Transition.AwaitsSuccessor(open, deepest.get().key(), health.isAnyHealthy() && !stillAiling);
    }

    private static boolean isOfResolver(OpenIncident open) {
        return Catalogue.rule(open.incident().cause())
                .filter(rule -> rule instanceof Rule.OfVantage && rule.mayPass())
                .isPresent();
    }

    /** A fault of the resolver hides whether a fault of the name is still there. */
    private boolean isMaskedByResolver(Symptom symptom) {
        Rule rule = faults.explaining(symptom).rule();
        return rule instanceof Rule.OfVantage && !(rule.isAftereffect() && symptom.isRightAtSource());
    }

    private boolean onlyCachesFail(List<Symptom> symptoms) {
        return symptoms.stream()
                        .allMatch(symptom -> faults.explaining(symptom).rule().isAftereffect())
                && symptoms.stream().anyMatch(Symptom::isRightAtSource);
    }

    private Transition repair(OpenIncident open, List<Symptom> cached) {
        return !open.isRepaired()
                        && confirmations.ofSample(
                                cached.stream().map(Symptom::name).distinct().toList(), Investigations.Depth.PATIENT)
                ? new Transition.IsRepaired(open, CacheAftereffects.clearBy(open, cached, evidence.now()))
                : new Transition.AwaitsCaches(open);
    }

    private Transition recoveryIfAnyLookupWorks(OpenIncident open, NameHealth health) {
        // What one network's zones or caches give says nothing of another's.
        boolean local = open.incident().scope() != null;
        return health.isAnyHealthy() && !(local && health.isAnyNetworkHidden(faults))
                ? recovery(open, health, Investigations.Depth.DNS_ONLY)
                : new Transition.AwaitsRecovery(open);
    }

    /** A fresh look must confirm a recovery. A flapping fault must also stay away for a while. */
    private Transition recovery(OpenIncident open, NameHealth health, Investigations.Depth depth) {
        FlapDamping flap = open.isSettling() ? null : open.tracking().flap();
        if (flap != null && flap.closesAt().filter(evidence.now()::isBefore).isPresent()) {
            return new Transition.StaysPaused(open);
        }
        boolean maybeByLuck = isOfResolver(open) && health.hadFailures() && !open.isSettling();
        if (!(maybeByLuck
                ? confirmations.ofSteadyRecovery(health.names())
                : confirmations.ofSample(health.names(), depth))) {
            return new Transition.AwaitsRecovery(open);
        }
        if (maybeByLuck && health.doSomeLookupsFail()) {
            return faults.lossAt(open.incident().vantages())
                    .<Transition>map(loss -> new Transition.AwaitsSuccessor(open, loss.key(), false))
                    .orElseGet(() -> new Transition.AwaitsRecovery(open));
        }
        return flap == null || open.isPaused() ? new Transition.Recovers(open) : new Transition.Pauses(open, flap);
    }

    private static int rank(DiagnosedFault fault) {
        return Catalogue.rank(fault.rule().id());
    }
}
