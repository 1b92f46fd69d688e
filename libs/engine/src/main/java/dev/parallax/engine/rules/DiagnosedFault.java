package dev.parallax.engine.rules;

import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.Maps;
import dev.parallax.core.dns.Question;
import dev.parallax.core.incident.Finding;
import dev.parallax.core.watch.Target;
import dev.parallax.engine.evidence.name.NameEvidence;
import dev.parallax.engine.evidence.name.Symptom;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A finding, with what lies behind it.
 *
 * @param symptoms those that it explains
 * @param names the failing ones or, while none fails, those at risk
 * @param alsoAtRisk targets that need not be in focus, and share the risk
 * @param sweeping whether it is about a whole zone or vantage, so that any of its names would show it
 * @param sources what it was seen through
 * @param vantageLabels the labels of each affected vantage that has any
 */
public record DiagnosedFault(
        Rule rule,
        Finding finding,
        List<Symptom> symptoms,
        List<NameEvidence> names,
        List<Target> alsoAtRisk,
        boolean sweeping,
        Duration lingers,
        Set<String> sources,
        Map<String, Map<String, String>> vantageLabels) {
    public List<Question> questions() {
        return names.stream().map(NameEvidence::question).toList();
    }

    /** Each label's values among the affected targets. */
    public Map<String, List<String>> labels() {
        Stream<Target> targets = symptoms.isEmpty()
                ? Stream.concat(alsoAtRisk.stream(), names.stream().flatMap(name -> name.targets().stream()))
                : symptoms.stream().flatMap(symptom -> symptom.name().targetsAt(symptom.vantage()).stream());
        return targets.flatMap(target -> target.labels().entrySet().stream())
                .collect(groupingBy(
                        Map.Entry::getKey,
                        TreeMap::new,
                        Collectors.mapping(
                                Map.Entry::getValue,
                                Collectors.collectingAndThen(Collectors.toCollection(TreeSet::new), List::copyOf))));
    }

    /** The labels that every affected target has. */
    public Map<String, String> sharedLabels() {
        if (finding.names().isEmpty()) {
            return Map.of();
        }
        Set<NameEvidence> failing = symptoms.stream().map(Symptom::name).collect(Collectors.toSet());
        return Stream.of(
                        symptoms.stream().flatMap(symptom -> symptom.name().targetsAt(symptom.vantage()).stream()),
                        names.stream().filter(name -> !failing.contains(name)).flatMap(name -> name.targets().stream()),
                        alsoAtRisk.stream())
                .flatMap(targets -> targets.map(Target::labels))
                .distinct()
                .reduce((some, others) -> Maps.difference(some, others).entriesInCommon())
                .map(Map::copyOf)
                .orElse(Map.of());
    }
}
