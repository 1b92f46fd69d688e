package dev.parallax.core.config;

import com.google.common.base.Splitter;
import dev.parallax.core.dns.Name;
import dev.parallax.core.incident.Incident;
import dev.parallax.core.incident.Severity;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;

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
            Map<String, String> labels) {
        /** With {@code names} standing for the incident's, of which it holds only the first itself. */
        public boolean covers(Incident incident, List<Name> names) {
            return allows(severity, incident.severity()::equals)
                    && allows(cause, incident.cause()::equals)
                    && allows(subject, wanted -> Name.of(wanted).equals(Name.of(incident.subject())))
                    && allows(scope, wanted -> wanted.equals(incident.scope()))
                    && allows(vantage, incident.vantages()::contains)
                    && allows(
                            name,
                            glob -> names.stream()
                                    .map(Name::text)
                                    .anyMatch(pattern(glob).asMatchPredicate()))
                    && labels.entrySet().stream()
                            .allMatch(label -> incident.labels()
                                    .getOrDefault(label.getKey(), List.of())
                                    .contains(label.getValue()));
        }

        private static <T> boolean allows(List<T> wanted, Predicate<T> holds) {
            return wanted.isEmpty() || wanted.stream().anyMatch(holds);
        }

        private static Pattern pattern(String glob) {
            List<String> parts = Splitter.on('*').splitToList(glob);
            StringBuilder pattern = new StringBuilder(Pattern.quote(parts.get(0)));
            for (int i = 1; i < parts.size(); i++) {
                // The earliest place for an inner part is always good enough, so atomic groups spare the backtracking.
                pattern.append(i < parts.size() - 1 ? "(?>.*?" : "(?:.*")
                        .append(Pattern.quote(parts.get(i)))
                        .append(')');
            }
            return Pattern.compile(pattern.toString());
        }
    }
}
