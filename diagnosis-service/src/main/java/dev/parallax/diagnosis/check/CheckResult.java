package dev.parallax.diagnosis.check;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.parallax.core.explain.Clues;
import dev.parallax.engine.report.CheckReport;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The fleet's diagnosis on demand.
 *
 * @param unanswered the vantages that should have looked a name up, and did not in time; each is a blind spot too
 * @param clues null unless a text was given
 */
public record CheckResult(
        @JsonUnwrapped CheckReport report,
        List<String> unanswered,
        @Nullable Clues clues) {}
