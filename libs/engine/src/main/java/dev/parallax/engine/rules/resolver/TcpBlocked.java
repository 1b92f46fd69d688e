package dev.parallax.engine.rules.resolver;

import dev.parallax.core.dns.Outcome;
import dev.parallax.engine.evidence.name.VantageEvidence;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Words;
import java.util.Set;

/** Small answers work, and one that outgrows a datagram does not. */
public final class TcpBlocked implements Rule.OfVantage {
    @Override
    public String meaning() {
        return "An answer is truncated, and the retry over TCP fails.";
    }

    @Override
    public boolean mayPass() {
        return true;
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.LAST_HOP, "TCP does not get through");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of();
    }

    @Override
    public boolean explainsOnlyBreakdowns() {
        return true;
    }

    @Override
    public Verdict judge(VantageEvidence vantage) {
        AffectedLookups cut = AffectedLookups.of(
                vantage, symptom -> symptom.outcome().equals(new Outcome.Silence(Outcome.Silence.Kind.TCP_FAILED)));
        if (cut.isEmpty()) {
            return Verdict.notThis();
        }
        String resolvers = Words.all(cut.resolvers());
        return cut.found(
                        "At %s, large answers fail because TCP to resolver %s does not work."
                                .formatted(vantage.name(), resolvers),
                        "+tcp")
                .evidence("Over UDP, %s replies that the answer is truncated. The retry over TCP gets nothing."
                        .formatted(resolvers))
                .fix(
                        "Allow TCP port 53 from %s to %s, in security groups, firewalls and network policies, and on any Service or load balancer in front of it."
                                .formatted(vantage.name(), resolvers));
    }
}
