package dev.parallax.engine.rules.kubernetes;

import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.rules.Explanation;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Commands;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The Corefile itself shows why the cluster's lookups fail. */
public final class ClusterDnsMisconfigured implements Rule.OfSymptom {
    @Override
    public String meaning() {
        return "The Corefile explains the failure, as with hosts without fallthrough, a loop, or the wrong upstream.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.RESOLVER, "Its Corefile is at fault");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.CLUSTER_DNS);
    }

    @Override
    public Verdict judge(Symptom symptom) {
        return ClusterDnsText.of(symptom.vantage())
                .map(core -> flaw(core, symptom)
                        .map(flaw -> explain(core, symptom, flaw))
                        .orElse(Verdict.notThis()))
                .orElseGet(() -> ClusterDnsText.unread(symptom.vantage()));
    }

    private static Optional<CorefileFlaw> flaw(ClusterDnsText core, Symptom symptom) {
        if (core.hasNoReadyPod()) {
            // Whatever answers then, it is not this Corefile.
            return core.isDownFor(symptom)
                    ? StartupFlaws.of(core).map(flaw -> flaw.likelyIf(!core.isCertainlyDownFor(symptom)))
                    : Optional.empty();
        }
        return loop(core, symptom)
                .or(() -> UnansweredNames.of(core, symptom))
                .or(() -> WrongUpstreams.of(core, symptom));
    }

    private static Optional<CorefileFlaw> loop(ClusterDnsText core, Symptom symptom) {
        return core.corefile()
                .blockFor(symptom.link())
                .filter(unused -> symptom.isBreakdown() && !symptom.vantage().isClusterName(symptom.link()))
                .flatMap(block -> block.forwardFor(symptom.link()))
                .flatMap(forward -> ForwardingLoop.among(core, List.of(forward)));
    }

    private static Verdict explain(ClusterDnsText core, Symptom symptom, CorefileFlaw flaw) {
        String vantage = symptom.vantage().name();
        Explanation found = core.found(vantage, "CoreDNS in %s %s.".formatted(vantage, flaw.summary()))
                .likelyIf(flaw.inferred())
                .evidence(flaw.proof())
                .evidence(core.changes());
        flaw.fix().forEach(found::fix);
        return found.confirmWith(
                Commands.dig(
                                symptom.resolver(),
                                symptom.name().question().about(symptom.reply().askedAs())) + " from " + vantage);
    }
}
