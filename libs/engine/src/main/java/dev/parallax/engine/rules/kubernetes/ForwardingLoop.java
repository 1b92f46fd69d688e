package dev.parallax.engine.rules.kubernetes;

import dev.parallax.core.cluster.Corefile;
import dev.parallax.core.dns.Name;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A forward that leads back to CoreDNS. */
final class ForwardingLoop {
    /** Where a node's own stub listens, which in a pod is CoreDNS itself. */
    private static final Pattern OWN_LOOPBACK = Pattern.compile("127\\.0\\.[01]\\.\\d+|::1");

    private ForwardingLoop() {}

    static boolean isNodeStub(String address) {
        return OWN_LOOPBACK.matcher(address).matches();
    }

    static Optional<CorefileFlaw> among(ClusterDnsText core, List<Corefile.Plugin> forwards) {
        return forwards.stream()
                .flatMap(forward -> forward.upstreams().stream()
                        .filter(upstream -> isItself(core, upstream))
                        .map(upstream -> flaw(
                                core,
                                forward.customKey(),
                                List.of("%s forwards to %s, which is CoreDNS itself: a loop."
                                        .formatted(core.quote(forward), upstream)))))
                .findFirst();
    }

    /** The loop that CoreDNS found at its start, mostly through the node's resolv.conf. */
    static Optional<CorefileFlaw> inLog(ClusterDnsText core) {
        Optional<Corefile.Plugin> forward =
                core.corefile().blockFor(Name.ROOT).flatMap(block -> block.forwardFor(Name.ROOT));
        return core.dns().errors().stream()
                .filter(line -> line.contains("Loop ("))
                .findFirst()
                .map(line -> flaw(
                        core,
                        forward.map(Corefile.Plugin::customKey).orElse(null),
                        Stream.concat(
                                        Stream.of("Its log says: " + line),
                                        forward.map(found -> core.quote(found) + " gives its upstream.").stream())
                                .toList()));
    }

    private static CorefileFlaw flaw(ClusterDnsText core, @Nullable String customKey, List<String> proof) {
        return CorefileFlaw.of(
                core,
                "forwards queries to itself, in a loop",
                proof,
                core.edit(
                        "Forward to a real upstream resolver in place of itself (if the node's resolv.conf holds 127.0.0.53, give the kubelet --resolv-conf=/run/systemd/resolve/resolv.conf)",
                        customKey));
    }

    /** The vantage's own resolver is no proof: it may be a node cache, or the network's resolver. */
    private static boolean isItself(ClusterDnsText core, String upstream) {
        return isNodeStub(upstream) || upstream.equals(core.dns().serviceAddress());
    }
}
