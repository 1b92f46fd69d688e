package dev.parallax.engine.rules.parallax;

import dev.parallax.engine.evidence.name.NameEvidence;
import dev.parallax.engine.evidence.name.ResolverReply;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.rules.Explanation;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Commands;
import dev.parallax.engine.text.Words;
import java.util.List;
import java.util.Set;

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
    public boolean mayPass() {
        return true;
    }

    @Override
    public Fault fault() {
        return Fault.UNKNOWN;
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of();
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
        return found.evidence(RuledOut.describe(earlier, symptom)).fix(nextStep(symptom));
    }

    /** A trace from the root cannot see a name that only inside resolvers know. */
    private static String nextStep(Symptom symptom) {
        String dig = Commands.dig(symptom.resolver(), symptom.name().question());
        return Prerequisite.TRACE.bearsOn(symptom) && symptom.name().isExpectedOutside()
                ? "Compare the resolver's reply with the name servers': %s and %s. If those answer well, look at the resolver and the way to it."
                        .formatted(dig, Commands.digTrace(symptom.name().question()))
                : "From %s, ask the resolver: %s. Then put the same question to the server or zone that should hold the name."
                        .formatted(symptom.vantage().name(), dig);
    }
}
