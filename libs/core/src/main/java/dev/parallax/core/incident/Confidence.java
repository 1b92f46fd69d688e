package dev.parallax.core.incident;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Whether the cause itself was observed, or inferred. */
public enum Confidence {
    @JsonEnumDefaultValue
    LIKELY,
    CONFIRMED;

    @JsonValue
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
