package dev.parallax.engine.rules;

import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.Maps;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import dev.parallax.core.fact.Heartbeat;
import dev.parallax.core.incident.Finding;
import dev.parallax.core.watch.Target;
import dev.parallax.engine.evidence.name.DesiredRecords;
import dev.parallax.engine.evidence.name.NameEvidence;
import dev.parallax.engine.evidence.name.Symptom;
import java.time.Duration;
import java.util.Comparator;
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
 * @param sources what it was seen through
 * @param vantageLabels the labels of each affected vantage that has any
 * @param mayPass whether it may end by itself
 */
public record DiagnosedFault(
        Rule rule,
        Finding finding,
        List<Symptom> symptoms,
        List<NameEvidence> names,
        List<Target> alsoAtRisk,
        Extent extent,
        Duration lingers,
        Set<String> sources,
        Map<String, Map<String, String>> vantageLabels,
        boolean mayPass) {
    public enum Extent {
        /** It is about the names that it lists. */
        LISTED,
        /** It is about a whole zone or vantage, so that any of its names would show it. */
        SWEEPING,
        /** It stands for the faults of many single names. */
        FOLDED
    }

    public Finding.Key key() {
        return finding.key();
    }

    public boolean isSweeping() {
        return extent == Extent.SWEEPING;
    }

    /** Whether its subject is a watched name, or a link of that name's chain. */
    public boolean isOfOneName() {
        return extent == Extent.LISTED
                && !names.isEmpty()
                && names.get(0).chainNames().contains(Name.of(finding.subject()));
    }

    /** How long it must last before it alerts. */
    public Duration timeToSettle(Duration usual) {
        return mayPass && finding.severity().isAlarming() && !usual.isZero()
                ? rule.timeToSettle(finding.severity(), usual)
                : Duration.ZERO;
    }

    /** Names are looked up in turn, so those that one change breaks are seen to fail within this time of each other. */
    public Duration timeToShow() {
        return names.stream()
                .flatMap(name -> name.targets().stream())
                .map(Target::interval)
                .max(Comparator.naturalOrder())
                .orElse(Duration.ZERO)
                .multipliedBy(2)
                .plus(Heartbeat.PERIOD);
    }

    public List<Question> questions() {
        return names.stream().map(NameEvidence::question).toList();
    }

    /** Each label's values among the affected targets. */
    public Map<String, List<String>> labels() {
        Stream<Map<String, String>> each = symptoms.isEmpty()
                ? Stream.concat(alsoAtRisk.stream(), names.stream().flatMap(name -> name.targets().stream()))
                        .map(Target::labels)
                : symptoms.stream().flatMap(DiagnosedFault::labels);
        return each.flatMap(labels -> labels.entrySet().stream())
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
        Stream<Target> atRisk = Stream.concat(
                names.stream().filter(name -> !failing.contains(name)).flatMap(name -> name.targets().stream()),
                alsoAtRisk.stream());
        return Stream.concat(symptoms.stream().flatMap(DiagnosedFault::labels), atRisk.map(Target::labels))
                .distinct()
                .reduce((some, others) -> Maps.difference(some, others).entriesInCommon())
                .map(Map::copyOf)
                .orElse(Map.of());
    }

    /** A discovered name has the labels of the objects that count where it fails. */
    private static Stream<Map<String, String>> labels(Symptom symptom) {
        List<DesiredRecords.DesiredRecord> objects = symptom.desiredRecords().all();
        return symptom.name().targetsAt(symptom.vantage()).stream()
                .flatMap(target -> target.isDiscovered() && !objects.isEmpty()
                        ? objects.stream().map(DesiredRecords.DesiredRecord::labels)
                        : Stream.of(target.labels()));
    }
}
