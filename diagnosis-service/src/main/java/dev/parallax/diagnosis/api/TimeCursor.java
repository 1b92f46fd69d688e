package dev.parallax.diagnosis.api;

import dev.parallax.diagnosis.http.Query;
import java.time.Instant;
import java.util.UUID;

/** A place in a list that is in order of time, and then of id. */
record TimeCursor(Instant time, UUID id) {
    static TimeCursor parse(String text) {
        int space = text.indexOf(' ');
        return new TimeCursor(
                Query.parseTime(text.substring(0, Math.max(0, space))), UUID.fromString(text.substring(space + 1)));
    }

    String text() {
        return time + " " + id;
    }

    /** Ids are compared as PostgreSQL does, which {@link UUID#compareTo} does not. */
    boolean isBefore(TimeCursor other) {
        return time.equals(other.time) ? id.toString().compareTo(other.id.toString()) < 0 : time.isBefore(other.time);
    }
}
