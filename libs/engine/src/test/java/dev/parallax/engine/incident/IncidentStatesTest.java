package dev.parallax.engine.incident;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.incident.Incident;
import dev.parallax.core.json.Json;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class IncidentStatesTest {
    private static final Instant NOW = Instant.parse("2030-02-01T08:01:00Z");

    /** As release 0.1.0 stores it. */
    private static final String TRACKING = """
            {"lingers": "PT1M", "told": {"at": "2030-02-01T07:00:00Z", "names": 3, "vantages": 2},
             "flap": {"patience": "PT2M"}}""";

    @Test
    void trackingKeepsItsStoredNames() {
        IncidentTracking tracking = Json.read(TRACKING, IncidentTracking.class);

        assertThat(tracking.lastNotified())
                .isEqualTo(new LastNotified(Instant.parse("2030-02-01T07:00:00Z"), 3, 2, null));
        assertThat(tracking.flap()).isEqualTo(new FlapDamping(Duration.ofMinutes(2), null));
        assertThat(Json.write(tracking))
                .contains("\"told\":{", "\"patience\":\"PT2M\"")
                .doesNotContain("lastNotified", "mustStayAway");
    }

    @Test
    void aRepairThatTheFirstReleaseStoredClosesWithItsCauseAlone() {
        OpenIncident open = new OpenIncident(
                repaired("Repaired, caches clear by 2030-02-01 08:00:00 UTC. It is gone. Add it."),
                Json.read(TRACKING, IncidentTracking.class));

        assertThat(closingSummary(open)).isEqualTo("It is gone. Add it.");
    }

    @Test
    void theWordingOfTheRepairNoteDoesNotAffectTheClosingSummary() {
        OpenIncident open = new OpenIncident(
                repaired("Fixed. Wait for caches. It is gone."),
                Json.read(TRACKING, IncidentTracking.class).withSummaryBeforeRepair("It is gone."));

        assertThat(closingSummary(open)).isEqualTo("It is gone.");
    }

    private static String closingSummary(OpenIncident open) {
        return IncidentStates.closed(open, Incident.Resolution.RECOVERED, null, NOW)
                .incident()
                .summary();
    }

    private static Incident repaired(String summary) {
        return Json.read("""
                {"id": "00000000-0000-0000-0000-000000000001", "status": "open", "cause": "record-missing",
                 "subject": "www.example.com", "severity": "critical", "confidence": "likely", "summary": "%s",
                 "runbook": "record-missing.md", "openedAt": "2030-02-01T07:00:00Z",
                 "updatedAt": "2030-02-01T07:59:00Z", "cachesClearBy": "2030-02-01T08:00:00Z"}""".formatted(summary), Incident.class);
    }
}
