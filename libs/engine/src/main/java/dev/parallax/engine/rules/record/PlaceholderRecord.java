package dev.parallax.engine.rules.record;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.SpecialAddresses;
import dev.parallax.core.incident.Severity;
import dev.parallax.engine.evidence.cluster.ClusterEvidence;
import dev.parallax.engine.evidence.facts.WatchList;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.rules.Explanation;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Commands;
import dev.parallax.engine.text.Words;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** kops creates a cluster's records with a placeholder, for a controller to replace once the control plane is up. */
public final class PlaceholderRecord implements Rule.OfSymptom {
    private static final Pattern KOPS_NAME =
            Pattern.compile("(?:(?:api|kops-controller|etcd-[^.]+)\\.internal|[^.]+)\\.(.+)");

    private static final Set<String> KOPS_HOSTS = Set.of("api", "kops-controller", "bastion");

    @Override
    public String meaning() {
        return "The record still holds kops's placeholder address.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.RECORD, "The record is still a placeholder");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of();
    }

    @Override
    public Verdict judge(Symptom symptom) {
        if (symptom.kind() != Symptom.Kind.PLACEHOLDER) {
            return Verdict.notThis();
        }
        return AnswerOrigin.of(symptom)
                .map(origin -> explain(symptom, origin))
                .orElseGet(() -> AnswerOrigin.doubt(symptom));
    }

    private static Verdict explain(Symptom symptom, AnswerOrigin origin) {
        Name link = symptom.link();
        Matcher parts = KOPS_NAME.matcher(link.text());
        String cluster = parts.matches() ? parts.group(1) : link.text();
        boolean etcd = link.text().startsWith("etcd-");
        String address = Words.all(symptom.outcome().values().stream()
                .filter(SpecialAddresses.PLACEHOLDERS::contains)
                .toList());
        Explanation found = origin.found(
                        cluster,
                        "Records of cluster %s still hold the kops placeholder %s.".formatted(cluster, address))
                .evidence("%s should have replaced the placeholder of %s once the control plane was up."
                        .formatted(etcd ? "protokube" : "dns-controller", link))
                .fix(
                        etcd
                                ? "On a control-plane node, see why protokube does not run: "
                                        + Commands.of("journalctl", "-u", "protokube")
                                : "Reach a control-plane node by its address, and see there whether the API server is up and why dns-controller does not write: "
                                        + ClusterEvidence.kubectlFor(
                                                Optional.empty(), "kube-system", "logs", "deployment/dns-controller"));
        if (etcd) {
            found.likelyIf(true)
                    .evidence(
                            "Since kops 1.12, etcd-manager does without these records, so this one may be a harmless leftover.");
        } else if (!KOPS_HOSTS.contains(link.labels().get(0))) {
            found.likelyIf(true)
                    .evidence(
                            "kops gives no record such a name, so the address may have been copied from one, or from an example.");
        }
        found.fix("If the cluster is gone or does not use the record, delete it and stop watching it.");
        WatchList watch = symptom.name().evidence().watch();
        Duration age = Duration.between(
                symptom.seen().since(), symptom.name().evidence().now());
        if (watch.oneShot() || age.compareTo(watch.grace()) < 0) {
            // Only a placeholder that was seen to appear is known to be young.
            found.atMost(!watch.oneShot() && symptom.seen().changeSeen() ? Severity.INFO : Severity.WARNING)
                    .evidence("A placeholder is normal in the first minutes of a new cluster.");
        }
        return found;
    }
}
