package dev.parallax.notifier.channel;

import dev.parallax.core.event.IncidentEvent;
import dev.parallax.core.incident.Incident;
import java.time.Instant;
import java.util.UUID;

/**
 * One message for one receiver.
 *
 * @param id the same in every attempt
 * @param timestamp when the incident changed
 */
public record Alert(UUID id, IncidentEvent.Type type, Instant timestamp, Incident incident) {}
