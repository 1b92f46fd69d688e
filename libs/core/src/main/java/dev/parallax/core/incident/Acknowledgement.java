package dev.parallax.core.incident;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Someone's word that they are on an incident, which stops its reminders. */
public record Acknowledgement(
        Instant at, @Nullable String by, @Nullable String note) {}
