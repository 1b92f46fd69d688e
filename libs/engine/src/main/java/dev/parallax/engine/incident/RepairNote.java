package dev.parallax.engine.incident;

import dev.parallax.core.incident.Incident;
import dev.parallax.engine.text.Words;
import java.time.Instant;

/** The sentence that leads the summary of a repaired incident. It follows from {@link Incident#cachesClearBy}. */
public final class RepairNote {
    private RepairNote() {}

    static String before(String summary, Instant clearBy) {
        return "Repaired, caches clear by " + Words.time(clearBy) + ". " + summary;
    }

    /** The incident's summary as it was before the repair. */
    public static String without(Incident incident) {
        String note = incident.cachesClearBy() == null ? "" : before("", incident.cachesClearBy());
        return incident.summary().startsWith(note) ? incident.summary().substring(note.length()) : incident.summary();
    }
}
