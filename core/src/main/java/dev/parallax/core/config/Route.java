package dev.parallax.core.config;

import dev.parallax.core.incident.Severity;
import java.util.List;
import java.util.Map;

/** Sends the incidents that match to the named receivers. */
public record Route(Match match, List<String> receivers) {
    /**
     * Every part that is not empty must hold; within a list, one entry is enough.
     *
     * @param name globs, in which a star stands for any text
     */
    public record Match(
            List<String> cause,
            List<String> subject,
            List<String> scope,
            List<Severity> severity,
            List<String> name,
            List<String> vantage,
            Map<String, String> labels) {}
}
