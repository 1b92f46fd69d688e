package dev.parallax.diagnosis.web;

import dev.parallax.core.event.Silence;
import dev.parallax.core.incident.Incident;
import dev.parallax.engine.incident.RepairNote;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;

/** An incident with what the pages say of its state. */
public record ListedIncident(Incident incident, boolean silenced) {
    /** A list has only each incident's first names, so it may miss a silence by name that the incident's page shows. */
    static List<ListedIncident> all(List<Incident> incidents, List<Silence> silences) {
        return incidents.stream()
                .map(incident -> new ListedIncident(
                        incident,
                        incident.status() == Incident.Status.OPEN
                                && silences.stream()
                                        .anyMatch(silence -> silence.match().coversAll(incident, incident.names()))))
                .toList();
    }

    public boolean isOpen() {
        return incident.status() == Incident.Status.OPEN;
    }

    public boolean isRepaired() {
        return incident.cachesClearBy() != null;
    }

    /** The cause in a sentence. The news of a repair, which leads the summary, is shown apart. */
    public String sentence() {
        return RepairNote.without(incident);
    }

    /** Only a recovery is good news. */
    public boolean hasRecovered() {
        return incident.resolution() == Incident.Resolution.RECOVERED;
    }

    public String ending() {
        Incident.Resolution resolution = incident.resolution();
        if (resolution == null) {
            return "Resolved";
        }
        return switch (resolution) {
            case RECOVERED -> "Recovered";
            case REMOVED -> "No longer watched";
            case SUPERSEDED -> "Superseded";
        };
    }

    public Duration lasted() {
        return Duration.between(
                incident.openedAt(), Objects.requireNonNullElse(incident.resolvedAt(), incident.updatedAt()));
    }

    /** Each as key=value. */
    public List<String> labels() {
        return new TreeMap<>(incident.labels())
                .entrySet().stream()
                        .flatMap(label -> label.getValue().stream().map(value -> label.getKey() + "=" + value))
                        .toList();
    }
}
