package dev.parallax.engine.rules.kubernetes;

import dev.parallax.core.dns.Name;
import dev.parallax.core.fact.ClusterDns;
import dev.parallax.core.watch.Vantage;
import dev.parallax.engine.evidence.cluster.ClusterEvidence;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.evidence.name.VantageEvidence;
import dev.parallax.engine.rules.Explanation;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Commands;
import dev.parallax.engine.text.Patches;
import dev.parallax.engine.text.Words;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A name that no zone has, and that CoreDNS's hosts data has lost. */
public final class ClusterHostEntryMissing implements Rule.OfSymptom {
    private static final Name K3D_HOST = Name.of("host.k3d.internal");
    private static final Pattern K3D_NODE = Pattern.compile("\\s(k3d-[\\w-]+)-server-\\d+\\b");

    @Override
    public String meaning() {
        return "A name that only CoreDNS's hosts data could hold is not there.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.CLUSTER_RECORD, "The hosts entry is missing");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.CLUSTER_DNS);
    }

    @Override
    public Verdict judge(Symptom symptom) {
        Name name = symptom.name().name();
        VantageEvidence vantage = symptom.vantage();
        Optional<ClusterDnsText> core = ClusterDnsText.of(vantage)
                .filter(known -> !known.corefile().blocks().isEmpty());
        Optional<ClusterDns.LostHost> lost = core.stream()
                .flatMap(found -> found.dns().lostHosts().stream())
                .filter(host -> host.name().equals(name))
                .findFirst();
        if (!symptom.isDenial()
                || vantage.vantage().kind() != Vantage.Kind.CLUSTER
                || (!name.equals(K3D_HOST) && lost.isEmpty())
                || symptom.isRightAtSource()
                || vantage.cluster().filter(cluster -> cluster.hasHost(name)).isPresent()) {
            return Verdict.notThis();
        }
        String confirm = Commands.dig(symptom.resolver(), symptom.name().question()) + " from " + vantage.name();
        String summary =
                "%s is missing from CoreDNS's hosts data in %s, and no zone has it.".formatted(name, vantage.name());
        Explanation found = core.map(known ->
                        known.found(name, summary).evidence(held(known, name)).evidence(known.changes()))
                .orElseGet(() -> Verdict.found(name, summary).likelyIf(true))
                .in(vantage.name());
        lost.ifPresent(host ->
                found.evidence("It was there, as %s, until %s.".formatted(host.address(), Words.time(host.at()))));
        if (name.isSingleLabel()
                && core.filter(known -> known.dns().flavour() == ClusterDns.Flavour.K3S)
                        .isPresent()) {
            found.fix(
                    "k3s lists its nodes in NodeHosts. If this was a node that has left the cluster, stop using its name, and skip the next steps.");
        }
        if (lost.isEmpty()
                && core.filter(known -> known.dns().flavour() != ClusterDns.Flavour.K3S)
                        .isPresent()) {
            return found.likelyIf(true)
                    .evidence("Only k3d makes this name, and this cluster's CoreDNS is not that of k3s.")
                    .fix(
                            "Use the name by which this cluster reaches its host, or give CoreDNS a hosts entry for this one.")
                    .confirmWith(confirm);
        }
        if (name.equals(K3D_HOST)) {
            found.evidence(
                    "k3d writes it into NodeHosts when k3d itself starts the cluster. A reboot or a Docker restart starts k3s alone, which restores NodeHosts without it.");
        }
        String address = lost.map(ClusterDns.LostHost::address).orElse("ADDRESS");
        if (lost.isEmpty()) {
            found.fix("Find the host's ADDRESS, the gateway of the cluster's Docker network: "
                    + Commands.of(
                            "docker",
                            "network",
                            "inspect",
                            dockerNetwork(core),
                            "-f",
                            "{{(index .IPAM.Config 0).Gateway}}"));
        }
        return lastingFix(found, vantage, core, name, address).confirmWith(confirm);
    }

    /** k3d names the network after the cluster, and so its nodes. */
    private static String dockerNetwork(Optional<ClusterDnsText> core) {
        return core.map(known -> K3D_NODE.matcher(known.dns().nodeHosts()))
                .filter(Matcher::find)
                .map(node -> node.group(1))
                .orElse("k3d-CLUSTER");
    }

    private static String held(ClusterDnsText core, Name name) {
        Set<Name> hosts = core.corefile().hosts(core.dns().nodeHosts()).keySet();
        return "The hosts data (%s) of %s holds %s, and not %s."
                .formatted(
                        core.dns().flavour() == ClusterDns.Flavour.K3S
                                ? "NodeHosts and coredns-custom"
                                : "the Corefile",
                        core.place(null),
                        hosts.isEmpty() ? "nothing" : Words.some(hosts),
                        name);
    }

    /** A block of its own, since hosts may be used only once in a block. */
    private static Explanation lastingFix(
            Explanation found, VantageEvidence vantage, Optional<ClusterDnsText> core, Name name, String address) {
        Optional<ClusterDns.Flavour> flavour = core.map(known -> known.dns().flavour());
        if (flavour.filter(kind -> kind != ClusterDns.Flavour.K3S && kind != ClusterDns.Flavour.AKS)
                .isPresent()) {
            return found.fix(core.orElseThrow()
                    .edit(
                            "Put the line %s %s back into the hosts block, and into whatever deploys the Corefile"
                                    .formatted(address, name),
                            null));
        }
        String block = "%s:53 {\n  hosts {\n    %s %s\n  }\n}\n".formatted(name, address, name);
        if (core.filter(known -> !known.dns().custom().isEmpty() || known.dns().flavour() == ClusterDns.Flavour.AKS)
                .isEmpty()) {
            found.fix("Unless it exists, create the ConfigMap coredns-custom, which k3s keeps across restarts: "
                    + ClusterEvidence.kubectlFor(
                            vantage.cluster(), "kube-system", "create", "configmap", "coredns-custom"));
        }
        return found.fix("Put the entry in coredns-custom: "
                        + ClusterEvidence.kubectlFor(
                                vantage.cluster(),
                                "kube-system",
                                "patch",
                                "configmap",
                                "coredns-custom",
                                "--type=merge",
                                "-p",
                                Patches.set("data", name + ".server", block)))
                .fix("Then restart CoreDNS: "
                        + ClusterEvidence.kubectlFor(
                                vantage.cluster(), "kube-system", "rollout", "restart", "deployment/coredns"));
    }
}
