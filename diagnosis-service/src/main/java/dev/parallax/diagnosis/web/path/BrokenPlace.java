package dev.parallax.diagnosis.web.path;

import dev.parallax.diagnosis.web.path.PathStop.Part;
import org.jspecify.annotations.Nullable;

/**
 * The broken place: one box, or the link from it to another.
 *
 * @param to null if it is the box itself
 */
public record BrokenPlace(Part at, @Nullable Part to, String words) {
    /** Such as "between the registry and the public zone". */
    public String where() {
        return to == null ? "at " + at.inSentence() : "between " + at.inSentence() + " and " + to.inSentence();
    }
}
