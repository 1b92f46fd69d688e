package dev.parallax.cli.demo;

import dev.parallax.core.incident.Incident;
import dev.parallax.core.json.Json;
import java.time.Instant;
import java.util.UUID;

/** Incidents as the fleet would report them. */
final class SampleIncidents {
    private SampleIncidents() {}

    static Incident open(String cause, String subject, Instant at) {
        return Json.read("""
                {"id": "%s", "status": "open", "cause": "%s", "subject": "%s", "severity": "critical",
                 "confidence": "confirmed", "summary": "It is broken.", "names": [], "nameCount": 0, "vantages": [],
                 "evidence": [], "fix": [], "runbook": "", "labels": {}, "openedAt": "%4$s", "updatedAt": "%4$s"}
                """.formatted(UUID.randomUUID(), cause, subject, at), Incident.class);
    }
}
