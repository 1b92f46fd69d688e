package dev.parallax.engine.incident;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import dev.parallax.core.incident.Incident;
import dev.parallax.engine.catalogue.Catalogue;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.rules.DiagnosedFault;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The names that open incidents already stand for, so that a fault of those names alone opens no second incident. */
final class CoveredNames {
    /** For each question, the rank of the deepest cause whose incident is holding it. A lower rank is deeper. */
    private final Map<Question, Integer> heldAtRank = new HashMap<>();

    /** Names whose cached failures belong to an open incident. The rank does not count: a cache's cause may be deeper. */
    private final Set<Name> failingInCaches = new HashSet<>();

    CoveredNames(List<Transition> ofOpenIncidents) {
        for (Transition transition : ofOpenIncidents) {
            if (transition instanceof Transition.Holding holding) {
                OpenIncident open = holding.open();
                int rank = Catalogue.rank(open.incident().cause());
                open.tracking().questions().forEach(question -> heldAtRank.merge(question, rank, Math::min));
                if (!(holding instanceof Transition.IsHeldWhileBlind)) {
                    failingInCaches.addAll(open.tracking().everNames());
                }
            } else if (transition instanceof Transition.StillFound found
                    && lingersInCaches(found.open().incident())) {
                // Names that are repaired ahead of the others get no cache incident of their own.
                failingInCaches.addAll(found.open().tracking().everNames());
            }
        }
    }

    private static boolean lingersInCaches(Incident incident) {
        return incident.severity().isAlarming()
                && Catalogue.rule(incident.cause())
                        .filter(CacheAftereffects::outlivesItsRepair)
                        .isPresent();
    }

    boolean coversAllOf(DiagnosedFault fault) {
        int rank = Catalogue.rank(fault.rule().id());
        boolean onlyCachesFail = fault.rule().isAftereffect()
                && fault.names().stream().anyMatch(name -> failingInCaches.contains(name.name()))
                && fault.symptoms().stream().allMatch(Symptom::isRightAtSource);
        return !fault.names().isEmpty()
                && fault.names().stream()
                        .allMatch(name -> heldAtRank.getOrDefault(name.question(), Integer.MAX_VALUE) <= rank
                                || (onlyCachesFail && failingInCaches.contains(name.name())));
    }
}
