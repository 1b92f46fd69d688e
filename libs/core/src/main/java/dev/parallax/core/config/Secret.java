package dev.parallax.core.config;

import com.fasterxml.jackson.annotation.JsonValue;

/** A value that must reach no log, API or report. It prints as stars. */
public record Secret(String revealed) {
    @JsonValue
    @Override
    public String toString() {
        return "***";
    }
}
