package dev.parallax.engine.incident;

import dev.parallax.core.dns.Name;
import dev.parallax.core.incident.Finding;
import dev.parallax.engine.folding.Folding;
import dev.parallax.engine.rules.DiagnosedFault;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tells folding which faults began together. A name that fails long after the others is a new fault, and must alert. */
final class StandingIncidents implements Folding.Standing {
    private final Map<Finding.Key, OpenIncident> byKey = new HashMap<>();
    private final Map<Finding.Key, Set<Name>> names = new HashMap<>();
    private final Instant now;

    StandingIncidents(List<OpenIncident> open, Instant now) {
        open.forEach(incident -> byKey.put(incident.key(), incident));
        this.now = now;
    }

    @Override
    public boolean standsAlone(DiagnosedFault fault) {
        OpenIncident own = byKey.get(fault.key());
        return own != null
                && own.tracking().foldGrewAt() == null
                && !own.isSettling()
                && !isRecent(own.incident().openedAt(), fault);
    }

    @Override
    public boolean takesIn(Finding.Key key, DiagnosedFault fault) {
        OpenIncident open = byKey.get(key);
        if (open == null) {
            return false;
        }
        Instant grewAt = open.tracking().foldGrewAt();
        if (grewAt == null ? key.equals(fault.key()) : isRecent(grewAt, fault)) {
            // The fault of a zone's apex has the key of the zone's fold, and is no fold by itself.
            return grewAt != null;
        }
        return names.computeIfAbsent(key, unused -> Set.copyOf(open.tracking().everNames()))
                .containsAll(fault.finding().names());
    }

    private boolean isRecent(Instant moment, DiagnosedFault fault) {
        return !now.isAfter(moment.plus(fault.timeToShow()));
    }
}
