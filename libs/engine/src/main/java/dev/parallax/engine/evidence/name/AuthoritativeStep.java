package dev.parallax.engine.evidence.name;

import dev.parallax.core.dns.Alias;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.fact.ServerReply;
import dev.parallax.core.fact.Trace;
import dev.parallax.engine.evidence.facts.DatedFact;
import dev.parallax.engine.text.Words;
import java.util.List;
import java.util.stream.IntStream;

/** What one name's own public servers say: a step of a trace. */
public record AuthoritativeStep(DatedFact<Trace> trace, int index) {
    private Trace.Step step() {
        return trace.fact().steps().get(index);
    }

    public Name name() {
        return step().name();
    }

    /** The zone that is asked for it. */
    public Name zone() {
        return step().zone();
    }

    /** From the root down. */
    public List<Name> zones() {
        return step().zones();
    }

    public List<ServerReply> replies() {
        return step().replies();
    }

    /** The replies that carry authority: answers and denials. */
    public List<ServerReply> verdicts() {
        return replies().stream()
                .filter(reply -> reply.outcome() instanceof Outcome.Answer || reply.outcome() instanceof Outcome.Denial)
                .toList();
    }

    /** Every server that speaks with authority denies the name or the type. */
    public boolean denies() {
        return !verdicts().isEmpty()
                && verdicts().stream().allMatch(reply -> reply.outcome() instanceof Outcome.Denial);
    }

    /** Every server that speaks with authority says that there is no such name, by NXDOMAIN or as online signers do. */
    public boolean deniesTheName() {
        return denies()
                && verdicts().stream()
                        .allMatch(reply ->
                                reply.holdsNothing() || reply.outcome().status().equals("NXDOMAIN"));
    }

    /** Every server that speaks with authority has the record, or a CNAME. */
    public boolean has() {
        return !verdicts().isEmpty()
                && verdicts().stream().allMatch(reply -> reply.outcome() instanceof Outcome.Answer);
    }

    public boolean pointsAt(Name target) {
        return verdicts().stream()
                .flatMap(reply -> reply.outcome().chain().stream())
                .anyMatch(alias -> alias.target().equals(target));
    }

    List<Name> namesSoFar() {
        return trace.fact().steps().subList(0, index + 1).stream()
                .map(Trace.Step::name)
                .toList();
    }

    /** What a resolver with an empty cache could answer from here on; none unless the chain ends in records everywhere. */
    public List<Outcome> finalAnswers() {
        List<AuthoritativeStep> rest = IntStream.range(
                        index, trace.fact().steps().size())
                .mapToObj(i -> new AuthoritativeStep(trace, i))
                .toList();
        if (trace.fact().ending() != Trace.Ending.REPLIED || !rest.stream().allMatch(AuthoritativeStep::has)) {
            return List.of();
        }
        List<Alias> chain = rest.stream()
                .flatMap(step -> step.verdicts().stream()
                        .flatMap(reply -> reply.outcome().chain().stream())
                        .limit(1))
                .toList();
        return rest.get(rest.size() - 1).verdicts().stream()
                .<Outcome>map(reply ->
                        new Outcome.Answer(chain, reply.outcome().values(), ((Outcome.Answer) reply.outcome()).ttl()))
                .toList();
    }

    /** One sentence for each different reply. */
    public List<String> describe() {
        return replies().stream()
                .map(reply -> "Public zone %s%s %s for %s %s."
                        .formatted(
                                zone(),
                                reply.servers().isEmpty() ? "" : " (on " + Words.all(reply.servers()) + ")",
                                Words.reply(reply.outcome())
                                        + (reply.holdsNothing()
                                                ? ", with a signed proof that the name has no records,"
                                                : ""),
                                name(),
                                trace.fact().question().type()))
                .toList();
    }
}
