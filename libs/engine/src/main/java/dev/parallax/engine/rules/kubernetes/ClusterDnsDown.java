package dev.parallax.engine.rules.kubernetes;

import dev.parallax.core.fact.ClusterDns;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.evidence.name.VantageEvidence;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import java.util.Set;

/** The cluster's DNS address leads nowhere, because no pod behind it is ready. */
public final class ClusterDnsDown implements Rule.OfVantage {
    @Override
    public String meaning() {
        return "The cluster's resolver fails, and no pod behind it is ready.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.RESOLVER, "No pod is ready");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.CLUSTER_DNS);
    }

    @Override
    public Verdict judge(VantageEvidence vantage) {
        return ClusterDnsText.of(vantage)
                .filter(ClusterDnsText::hasNoReadyPod)
                .map(ClusterDnsDown::explain)
                .orElse(Verdict.notThis());
    }

    private static Verdict explain(ClusterDnsText core) {
        ClusterDns dns = core.dns();
        String vantage = core.vantage().name();
        boolean unselected = dns.pods().ready() > 0;
        return core.found(
                        vantage,
                        "DNS in %s is down: no pod behind its address is ready (%s)."
                                .formatted(
                                        vantage,
                                        unselected
                                                ? "its Service has no ready endpoint"
                                                : WorkloadText.reason(dns.pods())))
                .explains(core.vantage().symptoms().stream()
                        .filter(Symptom::isBreakdown)
                        .toList())
                .onlyAsExplanationIf(true)
                .evidence(WorkloadText.describe(dns.namespace(), dns.workload(), dns.pods()))
                .evidence(dns.errors().stream()
                        .limit(2)
                        .map(line -> "Its log says: " + line)
                        .toList())
                .evidence(core.changes())
                .fix(
                        unselected
                                ? "Compare the Service's selector with the pods' labels: "
                                        + core.kubectl("get", "services,pods", "-o", "wide", "--show-labels")
                                : WorkloadText.advice(core.cluster(), dns.namespace(), dns.workload(), dns.pods()))
                .confirmWith(core.kubectl("rollout", "status", dns.workload()));
    }
}
