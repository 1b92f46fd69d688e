package dev.parallax.engine.rules.parallax;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Sets;
import com.google.common.collect.Table;
import dev.parallax.engine.evidence.name.NameEvidence;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.evidence.zone.Zones;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Sorts the causes into those that real evidence rules out for a symptom, and those that could not be checked. */
final class RuledOut {
    /** Thousands of symptoms may share one vantage or zone, whose verdict is then worked out once. */
    private final Table<Rule, Object, Verdict> verdicts = HashBasedTable.create();

    private RuledOut() {}

    /** One sentence for each group. Causes that cannot apply to such a name are left out. */
    static List<String> describe(List<Rule> rules, Symptom symptom) {
        RuledOut shared = symptom.name().evidence().arranged(RuledOut.class, unused -> new RuledOut());
        Set<Prerequisite> relevant =
                Sets.immutableEnumSet(Sets.filter(EnumSet.allOf(Prerequisite.class), need -> need.bearsOn(symptom)));
        Set<Prerequisite> unread = Sets.immutableEnumSet(Sets.filter(relevant, need -> !need.isRead(symptom)));
        Map<String, List<String>> causes = new TreeMap<>(Comparator.reverseOrder());
        for (Rule rule : rules) {
            if (relevant.containsAll(rule.needs())) {
                unread.stream()
                        .filter(rule.needs()::contains)
                        .findFirst()
                        .map(need -> notChecked(need.words()))
                        .or(() -> shared.heading(rule, symptom))
                        .ifPresent(heading -> causes.computeIfAbsent(heading, unused -> new ArrayList<>())
                                .add(rule.id()));
            }
        }
        return causes.entrySet().stream()
                .map(group -> group.getKey() + ": " + String.join(", ", group.getValue()) + ".")
                .toList();
    }

    /** Empty if the rule had nothing of this symptom's to judge. */
    private Optional<String> heading(Rule rule, Symptom symptom) {
        List<Verdict> given = verdicts(rule, symptom).toList();
        return given.stream()
                .filter(Verdict.CannotTell.class::isInstance)
                .findFirst()
                .map(blind -> notChecked(((Verdict.CannotTell) blind).without()))
                .or(() -> given.stream().findFirst().map(any -> "Ruled out as its cause"));
    }

    private Stream<Verdict> verdicts(Rule rule, Symptom symptom) {
        NameEvidence name = symptom.name();
        if (rule instanceof Rule.OfSymptom ofSymptom) {
            return Stream.of(ofSymptom.judge(symptom));
        } else if (rule instanceof Rule.OfLookup ofLookup) {
            return name.at(symptom.vantage()).stream().map(ofLookup::judge);
        } else if (rule instanceof Rule.OfVantage ofVantage) {
            return Stream.of(once(rule, symptom.vantage(), ofVantage::judge));
        } else if (rule instanceof Rule.OfZone ofZone) {
            return name.publicView().steps().stream()
                    .flatMap(step -> step.name().lineage().stream())
                    .flatMap(zone -> Zones.in(name.evidence()).named(zone).stream())
                    .map(zone -> once(rule, zone, ofZone::judge));
        }
        return name.desiredRecords().all().stream()
                .flatMap(desired -> desired.cluster().controllers().stream())
                .map(controller ->
                        once(rule, controller, one -> ((Rule.OfController) rule).judge(one, name.evidence())));
    }

    private <T> Verdict once(Rule rule, T subject, Function<T, Verdict> judge) {
        return verdicts.row(rule).computeIfAbsent(subject, unused -> judge.apply(subject));
    }

    private static String notChecked(String lacking) {
        return "Not checked, for lack of a " + lacking;
    }
}
