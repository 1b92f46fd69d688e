package dev.parallax.engine.rules.kubernetes;

import dev.parallax.core.cluster.Corefile;
import dev.parallax.core.dns.Name;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Commands;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The Corefile itself shows why the cluster's lookups fail. */
public final class ClusterDnsMisconfigured implements Rule.OfSymptom {
    /** Plugins that can answer for outside names, or bring in some that can. */
    private static final List<String> ANSWERING = List.of(
            "forward",
            "proxy",
            "grpc",
            "file",
            "auto",
            "secondary",
            "etcd",
            "route53",
            "clouddns",
            "azure",
            "template",
            "import",
            "unbound",
            "alternate");
    /** Where a node's own stub listens, which in a pod is CoreDNS itself. */
    private static final Pattern OWN_LOOPBACK =
            Pattern.compile("(dns://)?(127\\.0\\.[01]\\.\\d+(:53)?|::1|\\[::1]:53)");

    private record Flaw(String summary, String proof, String change) {}

    @Override
    public String meaning() {
        return "The Corefile explains the failure: hosts without fallthrough, no forward, or a loop.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.RESOLVER, "Its Corefile is at fault");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.CLUSTER_DNS);
    }

    @Override
    public Verdict judge(Symptom symptom) {
        // CoreDNS before 1.8 gives NXDOMAIN, without an SOA, where later ones give SERVFAIL.
        if (!symptom.isBreakdown()
                && !(symptom.isDenial() && symptom.denialSoa().isEmpty())) {
            return Verdict.notThis();
        }
        return ClusterDnsText.of(symptom.vantage())
                .flatMap(core -> loop(core, symptom)
                        .or(() -> unanswered(core, symptom))
                        .<Verdict>map(flaw -> core.found(
                                        symptom.vantage().name(),
                                        "CoreDNS in %s %s."
                                                .formatted(symptom.vantage().name(), flaw.summary))
                                .evidence(flaw.proof)
                                .evidence(core.changes())
                                .fix(core.edit(flaw.change))
                                .fix("Then restart it: "
                                        + core.kubectl(
                                                "rollout", "restart", core.dns().workload()))
                                .confirmWith(Commands.dig(
                                                symptom.resolver(),
                                                symptom.name().question()) + " from "
                                        + symptom.vantage().name())))
                .orElse(Verdict.notThis());
    }

    private static Optional<Flaw> loop(ClusterDnsText core, Symptom symptom) {
        String change =
                "Forward to a real upstream resolver in place of itself (if the node's resolv.conf holds 127.0.0.53, give the kubelet --resolv-conf=/run/systemd/resolve/resolv.conf)";
        Stream<Corefile.Block> blocks = core.hasNoReadyPod()
                ? core.corefile().blocks().stream()
                : core
                        .corefile()
                        .blockFor(symptom.link())
                        .filter(block -> !symptom.vantage().isClusterName(symptom.link()))
                        .stream();
        Optional<String> proof = core.dns().errors().stream()
                .filter(line -> line.contains("Loop ("))
                .findFirst()
                .map(line -> "Its log says: " + line)
                .or(() -> blocks.flatMap(block -> block.plugins("forward").stream())
                        .flatMap(forward -> forward.arguments().stream().skip(1))
                        .filter(upstream -> isItself(core, upstream.replaceFirst(":53$", "")))
                        .findFirst()
                        .map(upstream -> "In %s, the Corefile forwards to %s, which is CoreDNS itself: a loop."
                                .formatted(core.configMap(), upstream)));
        return proof.filter(unused -> symptom.isBreakdown())
                .map(line -> new Flaw("forwards queries to itself, in a loop", line, change));
    }

    private static boolean isItself(ClusterDnsText core, String upstream) {
        return OWN_LOOPBACK.matcher(upstream).matches()
                || upstream.equals(core.dns().serviceAddress())
                || (core.vantage().resolvers().size() == 1
                        && core.vantage().resolvers().get(0).toString().equals(upstream)
                        && core.vantage().upstreams().stream()
                                .noneMatch(vpc ->
                                        vpc.resolvers().equals(core.vantage().resolvers())));
    }

    private static Optional<Flaw> unanswered(ClusterDnsText core, Symptom symptom) {
        Name link = symptom.link();
        if (symptom.kind() == Symptom.Kind.NO_REPLY
                || symptom.vantage().cluster().orElseThrow().hasHost(link)) {
            return Optional.empty();
        }
        Optional<Corefile.Block> block = core.corefile().blockFor(link);
        if (block.stream().flatMap(found -> found.plugins("hosts").stream()).anyMatch(hosts -> swallows(hosts, link))) {
            return Optional.of(new Flaw(
                    "has a hosts block without fallthrough, which fails every name that it does not list",
                    "In %s, the hosts block covers %s, does not list it, and has no fallthrough for it."
                            .formatted(core.configMap(), link),
                    "Add the line fallthrough to the hosts block"));
        }
        boolean hasWayOut = block.stream()
                .flatMap(found -> found.plugins().stream())
                .anyMatch(plugin -> ANSWERING.contains(plugin.name())
                        && (!plugin.name().equals("forward") || forwards(plugin, link)));
        return hasWayOut
                        || symptom.vantage().isClusterName(link)
                        || !symptom.isBreakdown()
                        || core.corefile().blocks().isEmpty()
                ? Optional.empty()
                : Optional.of(new Flaw(
                        "has no forward for outside names",
                        "In %s, no forward plugin covers %s.".formatted(core.configMap(), link),
                        "Add the line forward . /etc/resolv.conf to the server block of the root zone"));
    }

    private static boolean swallows(Corefile.Plugin hosts, Name link) {
        return covers(hosts.arguments().stream().skip(1).toList(), link)
                && hosts.option("fallthrough")
                        .filter(zones -> covers(zones, link))
                        .isEmpty();
    }

    private static boolean forwards(Corefile.Plugin forward, Name link) {
        return covers(forward.arguments().stream().limit(1).toList(), link)
                && forward.option("except").filter(zones -> covers(zones, link)).isEmpty();
    }

    /** No zones stand for all. */
    private static boolean covers(List<String> zones, Name link) {
        return zones.isEmpty() || zones.stream().map(Corefile::zone).anyMatch(link::isWithin);
    }
}
