package dev.parallax.channels.slack;

import com.google.common.base.Ascii;
import dev.parallax.channels.send.Alert;
import dev.parallax.core.incident.Incident;

/** The mark and the few words that say what an alert is. Only a recovery is green. */
final class Heading {
    private Heading() {}

    static String of(Alert alert) {
        Incident incident = alert.incident();
        String severity = incident.severity().word();
        String mark = switch (incident.severity()) {
            case CRITICAL -> "🔴 ";
            case WARNING -> "🟠 ";
            case INFO -> "🔵 ";
        };
        String heading = switch (alert.kind()) {
            case OPENED -> mark + Ascii.toUpperCase(severity.charAt(0)) + severity.substring(1);
            case UPDATED -> mark + "Changed, now " + severity;
            case REMINDER -> mark + "Still " + severity + ", not acknowledged";
            case ACKNOWLEDGED -> "👀 Acknowledged";
            case RESOLVED -> closing(incident);
        };
        return heading + (incident.flapping() ? " (flapping)" : "");
    }

    private static String closing(Incident incident) {
        Incident.Resolution resolution = incident.resolution();
        if (resolution == null) {
            return "⚪ Closed";
        }
        return switch (resolution) {
            case RECOVERED -> "🟢 Resolved";
            case REMOVED -> "⚪ No longer watched";
            case SUPERSEDED -> "⚪ Superseded";
        };
    }
}
