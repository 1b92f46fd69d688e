package dev.parallax.engine.rules.record;

import static java.util.stream.Collectors.joining;

import dev.parallax.core.watch.Expectation;
import dev.parallax.core.watch.Target;
import dev.parallax.engine.evidence.name.NameEvidence;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Words;
import java.util.Set;

/** The zone itself gives an answer that the target does not expect. */
public final class UnexpectedAnswer implements Rule.OfSymptom {
    @Override
    public String meaning() {
        return "The zone's own answer is outside what the target expects.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.CHAIN, "The answer is not the expected one");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.TRACE);
    }

    @Override
    public Verdict judge(Symptom symptom) {
        if (symptom.kind() != Symptom.Kind.UNEXPECTED) {
            return Verdict.notThis();
        }
        return AnswerOrigin.of(symptom)
                .map(origin -> explain(symptom, origin))
                .orElseGet(() -> AnswerOrigin.doubt(symptom));
    }

    /** Nothing says which link of a chain is the wrong one, so the subject is the watched name. */
    private static Verdict explain(Symptom symptom, AnswerOrigin origin) {
        NameEvidence name = symptom.name();
        String expected = name.targetsAt(symptom.vantage()).stream()
                .map(Target::expect)
                .filter(expect -> !expect.accepts(name.type(), symptom.outcome()))
                .map(Expectation::toString)
                .collect(joining("; "));
        return origin.found(
                        name.name(),
                        "%s resolves to %s, and %s is expected."
                                .formatted(name.name(), Words.answer(symptom.outcome()), expected))
                .fix(
                        symptom.outcome().chain().isEmpty()
                                ? "If the answer is wrong, correct the %s record of %s in %s, and find out who changed it."
                                        .formatted(name.type(), symptom.link(), origin.title())
                                : "If the answer is wrong, correct the CNAME of %s, or the %s record of %s in %s."
                                        .formatted(name.name(), name.type(), symptom.link(), origin.title()))
                .fix("If it is right, add it to the target's `expect`.");
    }
}
