package dev.parallax.core.incident;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** From least to most urgent. */
public enum Severity {
    /** Expected and passing. */
    INFO,
    /** Names work, degraded or at risk. */
    WARNING,
    /** A watched name fails or is wrong now. */
    CRITICAL;

    public boolean isAlarming() {
        return this != INFO;
    }

    @JsonValue
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
