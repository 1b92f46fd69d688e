package dev.parallax.diagnosis.incident;

import dev.parallax.core.incident.Incident;

/** An open incident, as stored. */
public record OpenIncident(Incident incident, Tracking tracking) {}
