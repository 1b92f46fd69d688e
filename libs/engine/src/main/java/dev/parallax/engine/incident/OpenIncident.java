package dev.parallax.engine.incident;

import dev.parallax.core.incident.Finding;
import dev.parallax.core.incident.Incident;
import java.util.Objects;

/** An incident as stored: an open one, or one that may open again. */
public record OpenIncident(Incident incident, IncidentTracking tracking) {
    public Finding.Key key() {
        return new Finding.Key(incident.cause(), incident.subject(), incident.scope());
    }

    /** Whether its fault may still pass without an alert. The notifier then knows nothing of it. */
    public boolean isSettling() {
        return tracking.settling() != null;
    }

    Height height() {
        return Objects.requireNonNullElseGet(tracking.height(), () -> Height.of(incident, causeSummary()));
    }

    /** The summary without the note of a repair. Release 0.1.0 kept no copy of it. */
    String causeSummary() {
        String kept = tracking.summaryBeforeRepair();
        return isRepaired() && kept != null ? kept : RepairNote.without(incident);
    }

    boolean isRepaired() {
        return incident.cachesClearBy() != null;
    }

    /** Whether it flaps, and its fault is away for now. */
    boolean isPaused() {
        FlapDamping flap = tracking.flap();
        return flap != null && flap.awaySince() != null;
    }

    LastNotified lastNotified() {
        return Objects.requireNonNullElseGet(
                tracking.lastNotified(),
                () -> new LastNotified(
                        incident.openedAt(),
                        incident.nameCount(),
                        incident.vantages().size(),
                        null));
    }
}
