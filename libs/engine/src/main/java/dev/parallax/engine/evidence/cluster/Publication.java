package dev.parallax.engine.evidence.cluster;

import dev.parallax.core.fact.Claim;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one object's record should be, once its controllers' settings are applied.
 *
 * @param targets what should be written; none if that is nothing, or is not known
 * @param comparable whether an answer that leads to none of the targets can be called another one
 * @param obstacle why there is nothing to publish
 */
public record Publication(List<String> targets, boolean comparable, Claim.@Nullable Obstacle obstacle) {
    public static Publication of(ClusterEvidence cluster, Claim claim, WantedName name) {
        List<ExternalDnsSettings> writers = cluster.controllers().stream()
                .filter(one -> one.isExternalDns()
                        && new ExternalDnsSettings(one.controller()).mayAlter(claim)
                        && one.publishes(claim, name))
                .map(one -> new ExternalDnsSettings(one.controller()))
                .toList();
        boolean served = !claim.isOnlyInCertificate()
                || cluster.controllers().stream().anyMatch(one -> one.publishes(claim, name));
        List<String> written = writers.stream()
                .flatMap(writer -> writer.targets(claim).stream())
                .distinct()
                .toList();
        List<String> targets = written.isEmpty() ? claim.targets() : written;
        boolean proxied = Stream.of(Claim.EXTERNAL_DNS, Claim.EXTERNAL_DNS_LEGACY)
                .anyMatch(prefix -> Boolean.parseBoolean(claim.annotations().get(prefix + "cloudflare-proxied")));
        // An annotation under a controller's own prefix gives an address to an object that has none.
        boolean addressed = claim.targets().isEmpty() && !written.isEmpty() && !proxied;
        return new Publication(
                targets,
                served
                        && !proxied
                        && !targets.isEmpty()
                        && writers.stream().noneMatch(writer -> writer.hidesTargets(claim)),
                addressed ? null : claim.obstacle());
    }
}
