package dev.parallax.engine.rules.kubernetes;

import dev.parallax.core.cluster.Corefile;
import dev.parallax.core.dns.Name;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What in a running CoreDNS's Corefile leaves a name with no plugin to answer it. */
final class UnansweredNames {
    /** Plugins beside forward that can answer for outside names, or bring in some that can. */
    private static final Set<String> ANSWERING = Set.of(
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

    private UnansweredNames() {}

    static Optional<CorefileFlaw> of(ClusterDnsText core, Symptom symptom) {
        Name link = symptom.link();
        if (symptom.kind() == Symptom.Kind.NO_REPLY
                || symptom.isWrongAnswer()
                || core.corefile().blocks().isEmpty()
                || core.corefile().importsUnread()
                || core.cluster().hasHost(link)) {
            return Optional.empty();
        }
        // CoreDNS before 1.8 gives NXDOMAIN, without an SOA, where later ones give SERVFAIL.
        boolean fallsOff = symptom.isBreakdown() || symptom.denialSoa().isEmpty();
        return (fallsOff ? swallowed(core, link) : Optional.<CorefileFlaw>empty())
                .or(() -> domainNotServed(core, link))
                .or(() -> symptom.isBreakdown() ? notForwarded(core, link) : Optional.empty());
    }

    private static Optional<CorefileFlaw> swallowed(ClusterDnsText core, Name link) {
        return swallowing(core, link)
                .filter(unused ->
                        isBorneOut(core, name -> swallowing(core, name).isPresent()))
                .map(hosts -> CorefileFlaw.of(
                        core,
                        "has a hosts block without fallthrough, which fails every name that it does not list",
                        List.of("%s opens a block that covers %s, does not list it, and has no fallthrough for it."
                                .formatted(core.quote(hosts), link)),
                        core.edit("Add the line fallthrough to the hosts block", hosts.customKey())))
                .filter(unused -> !isOnlySource(core, link));
    }

    /** A server block with hosts alone is meant to deny what it does not list, and has nothing to fall through to. */
    private static boolean isOnlySource(ClusterDnsText core, Name link) {
        return core.corefile()
                .blockFor(link)
                .filter(block -> !block.zones().contains(Name.ROOT)
                        && block.plugins("kubernetes").isEmpty()
                        && !hasWayOut(core, link))
                .isPresent();
    }

    private static Optional<Corefile.Plugin> swallowing(ClusterDnsText core, Name name) {
        return core.corefile().blockFor(name).stream()
                .flatMap(block -> block.plugins("hosts").stream())
                .filter(hosts -> covers(hosts.arguments().stream().skip(1).toList(), name)
                        && hosts.option("fallthrough")
                                .filter(zones -> covers(zones, name))
                                .isEmpty())
                .findFirst();
    }

    private static Optional<CorefileFlaw> domainNotServed(ClusterDnsText core, Name link) {
        List<Name> served = core.corefile().clusterDomains();
        return core.vantage()
                .vantage()
                .resolvConf()
                .clusterDomain()
                .filter(searched -> link.isWithin(Name.of("svc").under(searched))
                        && !served.isEmpty()
                        && served.stream().noneMatch(link::isWithin)
                        && !core.corefile().singlesOut(Name.of("svc").under(searched))
                        && isBorneOut(core, name -> name.isWithin(searched)))
                .flatMap(searched -> core.corefile().blocks().stream()
                        .flatMap(block -> block.plugins("kubernetes").stream())
                        .findFirst()
                        .map(plugin -> CorefileFlaw.of(
                                core,
                                "serves Services under %s, while pods search %s".formatted(Words.all(served), searched),
                                List.of("%s does not cover %s.".formatted(core.quote(plugin), link)),
                                core.edit(
                                        "Make the kubelets' clusterDomain and this line agree, as by adding %s to it"
                                                .formatted(searched),
                                        plugin.customKey()))));
    }

    private static Optional<CorefileFlaw> notForwarded(ClusterDnsText core, Name link) {
        Predicate<Name> stranded = name -> !core.vantage().isClusterName(name) && !hasWayOut(core, name);
        if (!stranded.test(link)
                || !isBorneOut(core, stranded)
                || (isOnlySource(core, link) && swallowing(core, link).isPresent())) {
            return Optional.empty();
        }
        List<Corefile.Plugin> plugins =
                core.corefile().blockFor(link).map(Corefile.Block::plugins).orElse(List.of());
        String key = plugins.isEmpty() || plugins.stream().anyMatch(plugin -> plugin.customKey() == null)
                ? null
                : plugins.get(0).customKey();
        Stream<String> others = plugins.stream()
                .filter(plugin -> plugin.name().equals("forward"))
                .map(forward -> core.quote(forward) + " leaves it out.");
        return Optional.of(CorefileFlaw.of(
                core,
                "has no forward for outside names",
                Stream.concat(Stream.of("In %s, no forward plugin covers %s.".formatted(core.place(key), link)), others)
                        .toList(),
                core.edit(
                        "Give the server block that handles %s the line forward . /etc/resolv.conf, and any other forward a block of its own"
                                .formatted(link),
                        key)));
    }

    private static boolean hasWayOut(ClusterDnsText core, Name name) {
        return core.corefile()
                .blockFor(name)
                .filter(block -> block.forwardFor(name).isPresent()
                        || block.plugins().stream().anyMatch(plugin -> ANSWERING.contains(plugin.name())))
                .isPresent();
    }

    /** False if a name resolves that the flaw would fail too: then this Corefile is not what answers. */
    private static boolean isBorneOut(ClusterDnsText core, Predicate<Name> wouldFail) {
        boolean rewrites = core.corefile().blocks().stream()
                .anyMatch(block -> !block.plugins("rewrite").isEmpty()
                        || !block.plugins("template").isEmpty());
        // A node cache, a rewrite or a template answers some names before the flaw is reached.
        return rewrites
                || core.vantage().resolvingNames().stream()
                        .filter(name ->
                                core.dns().nodeCache() == null || core.vantage().isClusterName(name))
                        .filter(wouldFail)
                        .allMatch(core.cluster()::hasHost);
    }

    /** No zones stand for all. */
    private static boolean covers(List<String> zones, Name name) {
        return zones.isEmpty() || zones.stream().map(Corefile::zone).anyMatch(name::isWithin);
    }
}
