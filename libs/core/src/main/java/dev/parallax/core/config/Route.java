package dev.parallax.core.config;

import com.google.common.base.Splitter;
import dev.parallax.core.dns.Name;
import dev.parallax.core.incident.Incident;
import dev.parallax.core.incident.Severity;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Sends the incidents that match to the named receivers.
 *
 * @param unless leaves out the incidents that it covers whole
 * @param delay how long an incident must have matched before it is sent
 */
public record Route(
        Match match, List<String> receivers, @Nullable Match unless, Duration delay) {
    public Route(Match match, List<String> receivers) {
        this(match, receivers, null, Duration.ZERO);
    }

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
            Map<String, String> labels,
            Map<String, String> vantageLabels) {
        public static final Match ANYTHING =
                new Match(List.of(), List.of(), List.of(), List.of(), List.of(), List.of(), Map.of());

        public Match(
                List<String> cause,
                List<String> subject,
                List<String> scope,
                List<Severity> severity,
                List<String> name,
                List<String> vantage,
                Map<String, String> labels) {
            this(cause, subject, scope, severity, name, vantage, labels, Map.of());
        }

        /**
         * Whether it holds for some part of the incident, which is enough to send it. {@code names} stand for the
         * incident's, of which it holds only the first itself.
         */
        public boolean covers(Incident incident, List<Name> names) {
            return fitsTheFault(incident)
                    && (name.isEmpty() || names.stream().anyMatch(nameTest()))
                    && (!asksForVantages() || incident.vantages().stream().anyMatch(at -> fitsVantage(incident, at)))
                    && labels.entrySet().stream()
                            .allMatch(label -> incident.labels()
                                    .getOrDefault(label.getKey(), List.of())
                                    .contains(label.getValue()));
        }

        /**
         * Whether it holds for every name, target and vantage of the incident, which it must to keep an alert from
         * anyone. A name that is missing from {@code names} counts as not covered.
         */
        public boolean coversAll(Incident incident, List<Name> names) {
            return fitsTheFault(incident)
                    && (name.isEmpty() || (names.size() >= incident.nameCount() && holdsForAll(names, nameTest())))
                    && (!asksForVantages() || holdsForAll(incident.vantages(), at -> fitsVantage(incident, at)))
                    && incident.sharedLabels().entrySet().containsAll(labels.entrySet());
        }

        private boolean fitsTheFault(Incident incident) {
            return allows(severity, incident.severity()::equals)
                    && allows(cause, incident.cause()::equals)
                    && allows(subject, wanted -> Name.of(wanted).equals(Name.of(incident.subject())))
                    && allows(scope, wanted -> wanted.equals(incident.scope()));
        }

        private boolean asksForVantages() {
            return !vantage.isEmpty() || !vantageLabels.isEmpty();
        }

        private boolean fitsVantage(Incident incident, String at) {
            return allows(vantage, at::equals)
                    && incident.vantageLabels()
                            .getOrDefault(at, Map.of())
                            .entrySet()
                            .containsAll(vantageLabels.entrySet());
        }

        private Predicate<Name> nameTest() {
            List<Pattern> patterns = name.stream().map(Match::pattern).toList();
            return given -> patterns.stream()
                    .anyMatch(pattern -> pattern.matcher(given.text()).matches());
        }

        /** False for none: a silence on some names says nothing of an incident that has no name. */
        private static <T> boolean holdsForAll(List<T> affected, Predicate<T> holds) {
            return !affected.isEmpty() && affected.stream().allMatch(holds);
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
