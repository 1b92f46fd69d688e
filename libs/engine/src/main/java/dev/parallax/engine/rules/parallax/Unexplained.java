package dev.parallax.engine.rules.parallax;

import dev.parallax.engine.evidence.name.Evidence;
import dev.parallax.engine.evidence.name.NameEvidence;
import dev.parallax.engine.evidence.name.ResolverReply;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.rules.Explanation;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Commands;
import dev.parallax.engine.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The honest last resort: what was seen, what was ruled out, and what could not be. */
public final class Unexplained implements Rule.OfSymptom {
    private final List<Rule> earlier;

    public Unexplained(List<Rule> earlier) {
        this.earlier = earlier;
    }

    @Override
    public String meaning() {
        return "A name fails, and no rule says why.";
    }

    @Override
    public Fault fault() {
        return Fault.UNKNOWN;
    }

    @Override
    public boolean isAftereffect() {
        return true;
    }

    @Override
    public Verdict judge(Symptom symptom) {
        NameEvidence name = symptom.name();
        Explanation found = Verdict.found(
                        name.name(),
                        "%s %s, and the evidence does not show why."
                                .formatted(name.name(), symptom.isWrongAnswer() ? "gets a wrong answer" : "fails"))
                .likelyIf(true)
                .evidence(name.replies().stream().map(ResolverReply::describe).toList());
        name.publicView().steps().forEach(step -> found.evidence(step.describe()));
        name.holdings(symptom.link()).forEach(holding -> found.evidence(holding.describe()));
        name.privateView()
                .relay(symptom.vantage(), symptom.link())
                .ifPresent(zone -> found.evidence(Words.relay(zone)));
        return found.evidence(verdicts(symptom))
                .fix(
                        "Compare the resolver's reply with the name servers': %s and %s. If those answer well, look at the resolver and the way to it."
                                .formatted(
                                        Commands.dig(symptom.resolver(), name.question()),
                                        Commands.digTrace(name.question())));
    }

    private List<String> verdicts(Symptom symptom) {
        boolean traced = !symptom.name().publicView().steps().isEmpty();
        Map<String, List<String>> causes = new TreeMap<>(Comparator.reverseOrder());
        for (Rule rule : earlier) {
            Verdict verdict = rule instanceof Rule.OfSymptom ofSymptom
                    ? ofSymptom.judge(symptom)
                    : rule instanceof Rule.OfZone && !traced ? Verdict.cannotTell(Evidence.TRACE) : Verdict.notThis();
            String heading = verdict instanceof Verdict.CannotTell blind
                    ? "Not checked, for lack of a " + blind.without()
                    : "Ruled out as its cause";
            causes.computeIfAbsent(heading, unused -> new ArrayList<>()).add(rule.id());
        }
        return causes.entrySet().stream()
                .map(group -> group.getKey() + ": " + String.join(", ", group.getValue()) + ".")
                .toList();
    }
}
