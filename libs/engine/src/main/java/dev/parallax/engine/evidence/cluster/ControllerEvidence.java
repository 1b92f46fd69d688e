package dev.parallax.engine.evidence.cluster;

import com.google.common.base.Splitter;
import dev.parallax.core.fact.Claim;
import dev.parallax.core.fact.Controller;
import java.util.List;
import java.util.Optional;

/** One external-dns or dns-controller, and which of its cluster's names are its job. */
public record ControllerEvidence(ClusterEvidence cluster, Controller controller) {
    public String id() {
        return controller.id();
    }

    public boolean isExternalDns() {
        return controller.type() == Controller.Type.EXTERNAL_DNS;
    }

    /** Such as "external-dns (kube-system/external-dns)". */
    public String title() {
        return (isExternalDns() ? "external-dns" : "dns-controller") + " (" + id() + ")";
    }

    /** Whether it reads objects of that kind, and was meant by the annotation that names the host. */
    public boolean reads(Claim claim) {
        boolean forKops = claim.annotation() != null && claim.annotation().startsWith(Claim.KOPS);
        if (!isExternalDns()) {
            return forKops
                    || (claim.kind() == Claim.Kind.INGRESS
                            && controller
                                    .value("watch-ingress")
                                    .filter("true"::equals)
                                    .isPresent());
        }
        return !forKops
                && controller.values("source").stream()
                        .flatMap(Splitter.on(',')::splitToStream)
                        .anyMatch(claim.kind().source()::equals);
    }

    /** Why its settings leave out a name that it reads. */
    public Optional<FilterExclusion> exclusion(Claim claim, WantedName name) {
        return isExternalDns() ? new ExternalDnsFilters(controller, claim, name).exclusion() : Optional.empty();
    }

    /** Whether it should publish the name. */
    public boolean manages(WantedName name) {
        return cluster.claims().getOrDefault(name.name(), List.of()).stream()
                .anyMatch(claim -> reads(claim) && exclusion(claim, name).isEmpty());
    }

    /** A kubectl command in its namespace. */
    public String kubectl(Object... words) {
        return cluster.kubectl(controller.namespace(), words);
    }

    public String workload() {
        return controller.workloadKind() + "/" + controller.name();
    }
}
