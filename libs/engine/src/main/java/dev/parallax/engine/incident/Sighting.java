package dev.parallax.engine.incident;

import dev.parallax.engine.rules.DiagnosedFault;
import java.util.List;

/**
 * An open incident's fault, found again.
 *
 * @param sourceBlind whether a source that showed the fault is blind now
 * @param hidden the lookups that it failed, at vantages where an outage now hides whether it still does
 */
record Sighting(OpenIncident open, DiagnosedFault fault, boolean sourceBlind, List<IncidentTracking.Failing> hidden) {}
