package dev.parallax.engine.rules.kubernetes;

import com.google.common.collect.Lists;
import dev.parallax.core.cluster.Corefile;
import dev.parallax.core.fact.ClusterDns;
import dev.parallax.core.fact.ClusterState;
import dev.parallax.core.watch.Vantage;
import dev.parallax.engine.evidence.cluster.ClusterEvidence;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.evidence.name.VantageEvidence;
import dev.parallax.engine.rules.Explanation;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Words;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the findings on a cluster's own DNS share. */
record ClusterDnsText(VantageEvidence vantage, ClusterDns dns, Corefile corefile) {
    static final String CUSTOM = "coredns-custom";
    private static final int CHANGES_QUOTED = 3;

    static Optional<ClusterDnsText> of(VantageEvidence vantage) {
        return vantage.cluster()
                .flatMap(cluster -> cluster.dns()
                        .map(dns -> new ClusterDnsText(
                                vantage, dns, cluster.corefile().orElse(new Corefile(List.of())))));
    }

    /** The verdict where {@link #of} gives nothing. */
    static Verdict unread(VantageEvidence vantage) {
        return vantage.vantage().kind() == Vantage.Kind.CLUSTER
                ? Verdict.cannotTell(Prerequisite.CLUSTER_DNS.words())
                : Verdict.notThis();
    }

    boolean hasNoReadyPod() {
        return dns.readyEndpoints() != null
                ? dns.readyEndpoints() == 0
                : dns.pods().ready() == 0;
    }

    /**
     * Whether the lack of ready pods can be why this lookup fails. Unused pods are left over where the nodes serve DNS,
     * so the resolver must be seen to fail where no name server can be at fault.
     */
    boolean isDownFor(Symptom symptom) {
        if (!hasNoReadyPod() || !symptom.isBreakdown()) {
            return false;
        }
        if (isCertainlyDownFor(symptom)) {
            return true;
        }
        // A node cache answers outside names without the pods.
        return vantage.isClusterName(symptom.link())
                ? vantage.resolvingNames().stream().noneMatch(vantage::isClusterName)
                : isSound(symptom) && vantage.resolvingNames().isEmpty();
    }

    /** Whether the address that was asked is dead, or is the Service's with no node cache to take its queries. */
    boolean isCertainlyDownFor(Symptom symptom) {
        return vantage.deadResolvers().contains(symptom.resolver())
                || (dns.nodeCache() == null
                        && symptom.kind() == Symptom.Kind.NO_REPLY
                        && symptom.resolver().host().equals(dns.serviceAddress()));
    }

    private static boolean isSound(Symptom symptom) {
        return symptom.isRightAtSource()
                || !symptom.name().resolving(symptom.link()).isEmpty();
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

    /** Where a line stands: in that entry of coredns-custom, or for null in the Corefile. */
    String place(@Nullable String customKey) {
        return customKey == null
                ? "ConfigMap " + dns.namespace() + "/" + dns.configMap()
                : "ConfigMap " + dns.namespace() + "/" + CUSTOM + ", key " + customKey;
    }

    /** A plugin's line and its place, to begin a sentence. */
    String quote(Corefile.Plugin plugin) {
        return "In %s, the line \"%s\"".formatted(place(plugin.customKey()), plugin.text());
    }

    String kubectl(Object... words) {
        return cluster().kubectl(dns.namespace(), words);
    }

    ClusterEvidence cluster() {
        return vantage.cluster().orElseThrow();
    }

    /** A step that changes a line where the change lasts: in that entry of coredns-custom, or for null in the Corefile. */
    String edit(String change, @Nullable String customKey) {
        if (customKey != null) {
            return "%s, under the key %s: %s".formatted(change, customKey, kubectl("edit", "configmap", CUSTOM));
        }
        String edit = change + ": " + kubectl("edit", "configmap", dns.configMap());
        return switch (dns.flavour()) {
            case OPENSHIFT ->
                change + ", through the operator, which overwrites the ConfigMap: "
                        + cluster().kubectl(null, "edit", "dns.operator.openshift.io/default");
            case AKS ->
                change
                        + ". AKS undoes edits to the Corefile, so do it in a key of coredns-custom that ends in .server for a server block, or in .override for a line: "
                        + kubectl("edit", "configmap", CUSTOM);
            case K3S ->
                edit + " k3s restores that ConfigMap at each start, so keep your own additions in coredns-custom.";
            case RKE2 ->
                edit
                        + " RKE2 rewrites that ConfigMap from its chart, so put the change in the HelmChartConfig rke2-coredns too.";
            case KUBERNETES -> edit;
        };
    }

    /** None where the workload is not known. */
    Optional<String> restart() {
        return Optional.of(dns.workload())
                .filter(workload -> !workload.isEmpty())
                .map(workload -> "Then restart CoreDNS: " + kubectl("rollout", "restart", workload));
    }
}
