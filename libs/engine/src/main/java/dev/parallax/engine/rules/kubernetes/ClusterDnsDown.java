package dev.parallax.engine.rules.kubernetes;

import dev.parallax.core.fact.ClusterDns;
import dev.parallax.core.fact.Controller;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.evidence.name.VantageEvidence;
import dev.parallax.engine.rules.Explanation;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Words;
import java.util.List;
import java.util.Set;

/** The cluster's DNS address leads nowhere, because no pod behind it is ready. */
public final class ClusterDnsDown implements Rule.OfVantage {
    @Override
    public String meaning() {
        return "The cluster's resolver fails for sound names too, and no pod behind it is ready.";
    }

    @Override
    public boolean mayPass() {
        return true;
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
        return ClusterDnsText.of(vantage).map(ClusterDnsDown::judge).orElseGet(() -> ClusterDnsText.unread(vantage));
    }

    private static Verdict judge(ClusterDnsText core) {
        List<Symptom> failing =
                core.vantage().symptoms().stream().filter(core::isDownFor).toList();
        if (failing.isEmpty()) {
            return Verdict.notThis();
        }
        ClusterDns dns = core.dns();
        String vantage = core.vantage().name();
        boolean certain = failing.stream().anyMatch(core::isCertainlyDownFor);
        Explanation found = core.found(
                        vantage,
                        "DNS in %s is down: no pod behind its address is ready (%s).".formatted(vantage, reason(dns)))
                .explains(failing)
                .onlyAsExplanationIf(true)
                .likelyIf(!certain || hasNoPods(dns))
                .evidence(
                        dns.workload().isEmpty()
                                ? "In %s, the DNS Service selects %s, and no Deployment or DaemonSet is seen behind it."
                                        .formatted(
                                                dns.namespace(),
                                                Words.count(dns.pods().desired(), "pod"))
                                : WorkloadText.describe(dns.namespace(), dns.workload(), dns.pods()))
                .evidence(dns.errors().stream()
                        .limit(2)
                        .map(line -> "Its log says: " + line)
                        .toList());
        if (!certain) {
            found.evidence(
                    "Something still replies at %s: a node cache that depends on these pods, or a DNS on the nodes that does not."
                            .formatted(failing.get(0).resolver()));
        }
        if (!dns.denied().isEmpty()) {
            found.evidence("An access review denies its service account %s/%s the right to %s."
                    .formatted(dns.namespace(), dns.account(), denied(dns)));
        }
        found.evidence(core.changes());
        advise(found, core);
        return found.confirmWith(
                dns.workload().isEmpty()
                        ? core.kubectl("get", "endpointslices")
                        : core.kubectl("rollout", "status", dns.workload()));
    }

    private static String reason(ClusterDns dns) {
        if (dns.pods().ready() > 0) {
            return "its Service has no ready endpoint";
        } else if (hasNoPods(dns)) {
            return "its Service selects no pod";
        }
        return lacksRights(dns) ? "its service account may not " + denied(dns) : WorkloadText.reason(dns.pods());
    }

    private static boolean hasNoPods(ClusterDns dns) {
        return dns.workload().isEmpty() && dns.pods().desired() == 0;
    }

    /** Without its rights CoreDNS runs and never gets ready. A crash has another reason, unless the log says so. */
    private static boolean lacksRights(ClusterDns dns) {
        return !dns.denied().isEmpty()
                && (!WorkloadText.isCrashing(dns.pods())
                        || dns.errors().stream().anyMatch(line -> line.contains("forbidden")));
    }

    private static String denied(ClusterDns dns) {
        return Words.all(verbs(dns)) + " " + Words.all(resources(dns));
    }

    private static List<String> verbs(ClusterDns dns) {
        return dns.denied().stream().map(Controller.Access::verb).distinct().toList();
    }

    private static List<String> resources(ClusterDns dns) {
        return dns.denied().stream()
                .map(access -> access.group().isEmpty() ? access.resource() : access.resource() + "." + access.group())
                .distinct()
                .toList();
    }

    private static void advise(Explanation found, ClusterDnsText core) {
        ClusterDns dns = core.dns();
        if (dns.pods().ready() > 0 || dns.workload().isEmpty()) {
            found.fix("Compare the Service's selector with the pods' labels: "
                    + core.kubectl("get", "services,pods", "-o", "wide", "--show-labels"));
        } else if (!lacksRights(dns)) {
            found.fix(WorkloadText.advice(core.cluster(), dns.namespace(), dns.workload(), dns.pods()));
        }
        if (!dns.denied().isEmpty()) {
            // A role of its own only adds rights, and leaves the distribution's as it is.
            String role = dns.account() + "-missing-rights";
            found.fix("Create a role with what its service account lacks: "
                            + core.cluster()
                                    .kubectl(
                                            null,
                                            "create",
                                            "clusterrole",
                                            role,
                                            "--verb=" + String.join(",", verbs(dns)),
                                            "--resource=" + String.join(",", resources(dns))))
                    .fix("Then bind it: "
                            + core.cluster()
                                    .kubectl(
                                            null,
                                            "create",
                                            "clusterrolebinding",
                                            role,
                                            "--clusterrole=" + role,
                                            "--serviceaccount=" + dns.namespace() + ":" + dns.account()));
        }
    }
}
