package dev.parallax.diagnosis.incident;

import dev.parallax.core.incident.Finding;
import dev.parallax.core.incident.Incident;
import java.util.Objects;

/** An incident as stored: an open one, or one that may open again. */
public record OpenIncident(Incident incident, Tracking tracking) {
    public Finding.Key key() {
        return new Finding.Key(incident.cause(), incident.subject(), incident.scope());
    }

    Told told() {
        return Objects.requireNonNullElseGet(
                tracking.told(),
                () -> new Told(
                        incident.openedAt(),
                        incident.nameCount(),
                        incident.vantages().size(),
                        null));
    }
}
