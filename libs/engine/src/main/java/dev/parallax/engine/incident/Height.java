package dev.parallax.engine.incident;

import dev.parallax.core.incident.Confidence;
import dev.parallax.core.incident.Incident;
import dev.parallax.core.incident.Severity;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * An incident at its worst, which is how the history shows it once it has closed.
 *
 * @param lookups its names times its vantages, at the moment that the texts are from
 * @param vantages all that it ever reached, as are the labels
 */
public record Height(
        Severity severity,
        long lookups,
        Confidence confidence,
        String summary,
        List<String> evidence,
        List<String> fix,
        List<String> vantages,
        Map<String, List<String>> labels) {
    private static final Comparator<Height> BY_HARM =
            Comparator.comparing(Height::severity).thenComparingLong(Height::lookups);

    static Height of(Incident incident, String summary) {
        return new Height(
                incident.severity(),
                (long) incident.nameCount() * incident.vantages().size(),
                incident.confidence(),
                summary,
                incident.evidence(),
                incident.fix(),
                incident.vantages(),
                incident.labels());
    }

    /** Of two moments that are equally bad the later counts, since its evidence is the more complete. */
    Height then(Incident later) {
        Height next = of(later, later.summary());
        Height worst = BY_HARM.compare(next, this) >= 0 ? next : this;
        Map<String, List<String>> allLabels = new TreeMap<>(labels);
        next.labels.forEach((key, values) -> allLabels.merge(
                key, values, (some, more) -> union(some, more).sorted().toList()));
        return new Height(
                worst.severity,
                worst.lookups,
                worst.confidence,
                worst.summary,
                worst.evidence,
                worst.fix,
                union(vantages, next.vantages).toList(),
                allLabels);
    }

    private static Stream<String> union(List<String> some, List<String> more) {
        return Stream.concat(some.stream(), more.stream()).distinct();
    }
}
