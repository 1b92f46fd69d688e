package dev.parallax.engine.rules;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.parallax.core.dns.Name;
import dev.parallax.core.fact.HostedZone;
import dev.parallax.core.fact.LoadBalancer;
import dev.parallax.core.incident.Severity;
import dev.parallax.engine.evidence.cloud.CloudView;
import dev.parallax.engine.evidence.name.Evidence;
import dev.parallax.engine.evidence.name.NameEvidence;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.text.Words;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes a finding {@code info} while the thing that it is about is known to be younger than the provisioning grace. */
public final class ProvisioningGrace {
    private ProvisioningGrace() {}

    /** Adds what the accounts say of the link, if it is a load balancer's name. */
    @CanIgnoreReturnValue
    public static Explanation forLoadBalancer(Explanation found, NameEvidence name, Name link) {
        Optional<LoadBalancer.Listed> listed = new CloudView(name).loadBalancer(link);
        if (listed.isEmpty()) {
            List<String> lacking = new CloudView(name)
                    .loadBalancers(link).stream()
                            .flatMap(reading -> reading.answer().stream())
                            .map(LoadBalancer::provider)
                            .toList();
            return lacking.isEmpty()
                    ? found
                    : found.evidence("No load balancer of %s has the name %s: it was deleted, or is another account's."
                            .formatted(Words.all(lacking), link));
        }
        LoadBalancer.Listed balancer = listed.get();
        found.evidence("The account has %s load balancer %s%s%s."
                .formatted(
                        balancer.type(),
                        balancer.name(),
                        balancer.state() == null ? "" : ", in state " + balancer.state(),
                        balancer.stateReason() == null ? "" : " (" + balancer.stateReason() + ")"));
        if (balancer.isProvisioning()) {
            found.atMost(Severity.INFO);
        }
        return "failed".equals(balancer.state())
                ? found
                : since(found, name.evidence(), "The load balancer", balancer.createdAt());
    }

    /** Whether the link is the name of a load balancer that cannot be expected to resolve yet. */
    public static boolean isAwaited(NameEvidence name, Name link) {
        return new CloudView(name)
                .loadBalancer(link)
                .filter(balancer -> balancer.isProvisioning()
                        || (!"failed".equals(balancer.state())
                                && name.evidence().isWithinGrace(balancer.createdAt())))
                .isPresent();
    }

    /** A new zone excuses names that have not worked yet, and none that it has broken. */
    @CanIgnoreReturnValue
    public static Explanation forZone(Explanation found, @Nullable HostedZone zone, List<Symptom> symptoms) {
        return zone == null
                        || symptoms.isEmpty()
                        || symptoms.stream().anyMatch(symptom -> symptom.seen().changeSeen())
                ? found
                : since(found, symptoms.get(0).name().evidence(), "The zone", zone.createdAt());
    }

    /** Adds the age of the thing, if that excuses the finding. */
    @CanIgnoreReturnValue
    public static Explanation since(Explanation found, Evidence evidence, String thing, @Nullable Instant createdAt) {
        return createdAt != null && evidence.isWithinGrace(createdAt)
                ? found.atMost(Severity.INFO)
                        .evidence("%s was created at %s, within the provisioning grace of %s."
                                .formatted(
                                        thing,
                                        Words.time(createdAt),
                                        Words.duration(evidence.watch().grace())))
                : found;
    }
}
