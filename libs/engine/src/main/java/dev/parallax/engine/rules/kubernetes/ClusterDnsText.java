package dev.parallax.engine.rules.kubernetes;

import com.google.common.collect.Lists;
import dev.parallax.core.cluster.Corefile;
import dev.parallax.core.fact.ClusterDns;
import dev.parallax.core.fact.ClusterState;
import dev.parallax.engine.evidence.cluster.ClusterEvidence;
import dev.parallax.engine.evidence.name.VantageEvidence;
import dev.parallax.engine.rules.Explanation;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Commands;
import dev.parallax.engine.text.Words;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** What the findings on a cluster's own DNS share. */
record ClusterDnsText(VantageEvidence vantage, ClusterDns dns, Corefile corefile) {
    private static final int CHANGES_QUOTED = 3;

    static Optional<ClusterDnsText> of(VantageEvidence vantage) {
        return vantage.cluster()
                .flatMap(cluster -> cluster.dns()
                        .map(dns -> new ClusterDnsText(
                                vantage, dns, cluster.corefile().orElseThrow())));
    }

    boolean hasNoReadyPod() {
        return dns.readyEndpoints() != null
                ? dns.readyEndpoints() == 0
                : dns.pods().ready() == 0;
    }

    Explanation found(Object subject, String summary) {
        return Verdict.found(subject, summary)
                .through(ClusterState.Part.DNS.of(vantage.name()))
                // The kubelet syncs a ConfigMap within a minute, and CoreDNS reloads within another.
                .lingersFor(Duration.ofMinutes(2));
    }

    List<String> changes() {
        return Lists.reverse(dns.changes()).stream()
                .limit(CHANGES_QUOTED)
                .map(change -> "At %s: %s".formatted(Words.time(change.at()), change.what()))
                .toList();
    }

    String configMap() {
        return "ConfigMap " + dns.namespace() + "/" + dns.configMap();
    }

    String kubectl(Object... words) {
        return cluster().kubectl(dns.namespace(), words);
    }

    ClusterEvidence cluster() {
        return vantage.cluster().orElseThrow();
    }

    /** A step that changes the configuration where the change lasts. */
    String edit(String change) {
        return switch (dns.flavour()) {
            case OPENSHIFT ->
                change + ", through the operator, which overwrites the ConfigMap: "
                        + Commands.of("oc", "edit", "dns.operator.openshift.io/default");
            case K3S ->
                change + ": " + kubectl("edit", "configmap", dns.configMap())
                        + " k3s restores that ConfigMap at each start, so keep your own additions in coredns-custom.";
            case KUBERNETES -> change + ": " + kubectl("edit", "configmap", dns.configMap());
        };
    }
}
