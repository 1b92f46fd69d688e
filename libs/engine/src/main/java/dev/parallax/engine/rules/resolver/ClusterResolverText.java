package dev.parallax.engine.rules.resolver;

import dev.parallax.core.cluster.Corefile;
import dev.parallax.engine.evidence.cluster.ClusterEvidence;
import dev.parallax.engine.evidence.name.VantageEvidence;

/** Names the objects of a cluster's DNS that were really found. Distributions name them differently, so none is guessed. */
final class ClusterResolverText {
    private ClusterResolverText() {}

    /** The end of a sentence: the command that shows its workload, or a full stop. */
    static String status(VantageEvidence vantage) {
        return command(vantage, "describe");
    }

    /** The same, for its log. */
    static String logs(VantageEvidence vantage) {
        return command(vantage, "logs");
    }

    private static String command(VantageEvidence vantage, String verb) {
        return vantage.cluster()
                .flatMap(cluster -> cluster.dns()
                        .filter(dns -> !dns.workload().isEmpty())
                        .map(dns -> ": " + cluster.kubectl(dns.namespace(), verb, dns.workload())))
                .orElse(".");
    }

    static String configuration(VantageEvidence vantage) {
        return vantage.cluster()
                .flatMap(ClusterEvidence::dns)
                .map(dns -> "ConfigMap %s/%s%s"
                        .formatted(
                                dns.namespace(), dns.configMap(), dns.custom().isEmpty() ? "" : " or coredns-custom"))
                .orElse("the Corefile");
    }

    static String editLine(VantageEvidence vantage, Corefile.Plugin forward) {
        String place = vantage.cluster()
                .flatMap(ClusterEvidence::dns)
                .map(dns -> "ConfigMap " + dns.namespace() + "/"
                        + (forward.customKey() == null
                                ? dns.configMap()
                                : "coredns-custom, key " + forward.customKey()))
                .orElse("the Corefile");
        return "The line to change is \"%s\", in %s.".formatted(forward.text(), place);
    }
}
