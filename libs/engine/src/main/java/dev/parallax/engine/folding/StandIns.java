package dev.parallax.engine.folding;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import dev.parallax.core.dns.Name;
import dev.parallax.core.incident.Finding;
import dev.parallax.engine.evidence.name.HomeZone;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.rules.DiagnosedFault;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * In a storm only a sample is investigated, and what the rules make of the other names rests on old evidence. Those
 * take the cause of the sample that fails in the same way, until their own turn comes.
 */
final class StandIns {
    /** What failures have in common that are taken to have one cause. */
    private record Likeness(Name zone, String vantage, String status) {
        static Likeness of(Symptom symptom) {
            return new Likeness(
                    HomeZone.of(symptom.name(), symptom.subject()),
                    symptom.vantage().name(),
                    symptom.outcome().status());
        }
    }

    private StandIns() {}

    /** For each fault that a sample stands for, the key of the sample's. {@code foldKeys} has the faults of single names. */
    static Map<Finding.Key, Finding.Key> of(
            List<DiagnosedFault> faults, Map<Finding.Key, Finding.Key> foldKeys, Folding.Standing standing) {
        List<DiagnosedFault> unexamined = faults.stream()
                .filter(fault -> foldKeys.containsKey(fault.key())
                        && !fault.symptoms().isEmpty()
                        && fault.symptoms().stream().noneMatch(Symptom::isExamined))
                .toList();
        if (unexamined.isEmpty()) {
            return Map.of();
        }
        Map<Likeness, Finding.Key> samples = samples(faults, foldKeys);
        IdentityHashMap<DiagnosedFault, Finding.Key> matched = new IdentityHashMap<>();
        for (DiagnosedFault fault : unexamined) {
            List<Optional<Finding.Key>> keys = fault.symptoms().stream()
                    .map(symptom -> Optional.ofNullable(samples.get(Likeness.of(symptom))))
                    .distinct()
                    .toList();
            if (keys.size() == 1) {
                keys.get(0).ifPresent(key -> matched.put(fault, key));
            }
        }
        // A few new failures are no storm, and get investigations of their own.
        Multiset<Finding.Key> crowds = HashMultiset.create(matched.values());
        Map<Finding.Key, Finding.Key> into = new HashMap<>();
        matched.forEach((fault, key) -> {
            if (crowds.count(key) >= Folding.FEWEST || standing.takesIn(key, fault)) {
                into.put(fault.key(), key);
            }
        });
        return into;
    }

    /** For each kind of failure, the cause that most of its investigated names have. A cache's says nothing of other names. */
    private static Map<Likeness, Finding.Key> samples(
            List<DiagnosedFault> faults, Map<Finding.Key, Finding.Key> foldKeys) {
        Map<Likeness, Multiset<Finding.Key>> causes = new HashMap<>();
        for (DiagnosedFault fault : faults) {
            if (!fault.rule().isAftereffect()) {
                fault.symptoms().stream()
                        .filter(Symptom::isExamined)
                        .forEach(symptom -> causes.computeIfAbsent(
                                        Likeness.of(symptom), unused -> LinkedHashMultiset.create())
                                .add(foldKeys.getOrDefault(fault.key(), fault.key())));
            }
        }
        Map<Likeness, Finding.Key> samples = new HashMap<>();
        causes.forEach((likeness, keys) -> keys.entrySet().stream()
                .max(Comparator.comparingInt(Multiset.Entry::getCount))
                .filter(most -> most.getCount() >= Folding.FEWEST)
                .ifPresent(most -> samples.put(likeness, most.getElement())));
        return samples;
    }
}
