package dev.parallax.engine.folding;

import com.google.common.collect.Comparators;
import dev.parallax.core.dns.Name;
import dev.parallax.core.incident.Finding;
import dev.parallax.core.incident.Severity;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.rules.DiagnosedFault;
import dev.parallax.engine.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Builds the one fault that stands for many. One of them, which was investigated, gives the evidence and the fix. */
final class FoldedFault {
    private FoldedFault() {}

    static DiagnosedFault of(Finding.Key key, List<DiagnosedFault> members) {
        List<DiagnosedFault> ordered = members.stream()
                .sorted(Comparator.comparing((DiagnosedFault member) -> !hasCauseOf(key, member))
                        .thenComparing(DiagnosedFault::isOfOneName)
                        .thenComparing(member -> !member.symptoms().stream().allMatch(Symptom::isExamined))
                        .thenComparing(member -> member.finding().severity(), Comparator.reverseOrder()))
                .toList();
        DiagnosedFault first = ordered.get(0);
        Finding example = first.finding();
        List<Name> names = members.stream()
                .flatMap(member -> member.finding().names().stream())
                .distinct()
                .sorted()
                .toList();
        boolean fold = first.isOfOneName();
        List<String> evidence = new ArrayList<>(example.evidence());
        List<String> fix = new ArrayList<>(example.fix());
        if (fold && names.size() > 1) {
            evidence.add(0, "They began to fail together. The lines below are about %s.".formatted(example.subject()));
            fix.add(
                    0,
                    "Look for the one change behind them all, such as an edit of the zone or a deployment, and undo that first. The steps below are for %s alone."
                            .formatted(example.subject()));
        }
        if (members.stream()
                .anyMatch(member -> !member.symptoms().isEmpty()
                        && member.symptoms().stream().noneMatch(Symptom::isExamined))) {
            evidence.add(
                    "A sample of the names was investigated. The others fail in the same way, and are being checked in turn.");
        }
        return new DiagnosedFault(
                first.rule(),
                new Finding(
                        key.cause(),
                        key.subject(),
                        key.scope(),
                        members.stream()
                                .filter(member -> hasCauseOf(key, member))
                                .map(member -> member.finding().severity())
                                .reduce(Severity.INFO, Comparators::max),
                        example.confidence(),
                        fold ? summary(key, first, names.size()) : example.summary(),
                        names,
                        ordered.stream()
                                .flatMap(member -> member.finding().vantages().stream())
                                .distinct()
                                .toList(),
                        evidence,
                        fix,
                        example.runbook()),
                ordered.stream().flatMap(member -> member.symptoms().stream()).toList(),
                ordered.stream()
                        .flatMap(member -> member.names().stream())
                        .distinct()
                        .toList(),
                first.alsoAtRisk(),
                fold ? DiagnosedFault.Extent.FOLDED : first.extent(),
                first.lingers(),
                members.stream().flatMap(member -> member.sources().stream()).collect(Collectors.toSet()),
                members.stream()
                        .flatMap(member -> member.vantageLabels().entrySet().stream())
                        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, (one, same) -> one)),
                first.mayPass());
    }

    private static boolean hasCauseOf(Finding.Key key, DiagnosedFault member) {
        return member.finding().cause().equals(key.cause())
                && Objects.equals(member.finding().scope(), key.scope());
    }

    private static String summary(Finding.Key key, DiagnosedFault first, int names) {
        String count = Words.count(names, "name");
        return Folding.silentTracer(first)
                .map(vantage ->
                        "While the probe at %s is silent, nothing shows the cause for %s.".formatted(vantage, count))
                .orElseGet(() -> "One fault affects %s under %s. For example: %s"
                        .formatted(count, key.subject(), first.finding().summary()));
    }
}
