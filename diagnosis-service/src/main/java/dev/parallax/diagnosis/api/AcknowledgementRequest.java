package dev.parallax.diagnosis.api;

import dev.parallax.core.incident.Acknowledgement;
import dev.parallax.diagnosis.http.JsonBody;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Who is on an incident, and what they want others to know. */
public record AcknowledgementRequest(
        @Nullable String by, @Nullable String note) implements JsonBody {
    private static final int LONGEST_BY = 200;
    private static final int LONGEST_NOTE = 2_000;

    public AcknowledgementRequest {
        by = given("by", by, LONGEST_BY);
        note = given("note", note, LONGEST_NOTE);
    }

    /** The caller's name stands in for a missing {@code by}. */
    public Acknowledgement at(Instant now, @Nullable String caller) {
        return new Acknowledgement(now, by == null ? caller : by, note);
    }

    private static @Nullable String given(String field, @Nullable String text, int longest) {
        if (text != null && text.length() > longest) {
            throw new IllegalArgumentException(field + " is longer than " + longest + " characters");
        }
        return text == null || text.isBlank() ? null : text;
    }
}
