package dev.parallax.diagnosis.incident;

import dev.parallax.core.incident.Finding;
import dev.parallax.core.incident.Incident;

/** An open incident, as stored. */
public record OpenIncident(Incident incident, Tracking tracking) {
    public Finding.Key key() {
        return new Finding.Key(incident.cause(), incident.subject(), incident.scope());
    }
}
