/**
 * Diagnoses names on demand through the fleet's probes. It may use the engine and the stores, and opens no incident.
 */
package dev.parallax.diagnosis.check;
