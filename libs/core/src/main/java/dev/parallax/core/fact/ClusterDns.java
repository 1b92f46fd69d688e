package dev.parallax.core.fact;

import dev.parallax.core.dns.Name;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A cluster's CoreDNS.
 *
 * @param workload as kubectl takes it, such as deployment/coredns
 * @param nodeHosts k3s's hosts data; empty elsewhere
 * @param custom the entries of the ConfigMap coredns-custom
 * @param readyEndpoints behind its Service; null if there is no such Service
 * @param errors its latest fatal or error lines, read only while no pod is ready
 * @param lostHosts entries that its hosts data was seen to hold, and holds no more
 * @param changes the latest, oldest first
 */
public record ClusterDns(
        Flavour flavour,
        String namespace,
        String configMap,
        String workload,
        String corefile,
        String nodeHosts,
        Map<String, String> custom,
        Pods pods,
        @Nullable Integer readyEndpoints,
        @Nullable String serviceAddress,
        List<String> errors,
        List<LostHost> lostHosts,
        List<Change> changes) {
    public enum Flavour {
        KUBERNETES,
        K3S,
        OPENSHIFT
    }

    public record LostHost(Name name, String address, Instant at) {}

    /**
     * One change.
     *
     * @param what a sentence, such as "NodeHosts lost host.k3d.internal."
     */
    public record Change(Instant at, String what) {}
}
