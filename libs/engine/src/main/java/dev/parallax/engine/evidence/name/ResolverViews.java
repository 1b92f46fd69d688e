package dev.parallax.engine.evidence.name;

import dev.parallax.core.cluster.Corefile;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.ServerAddress;
import dev.parallax.core.dns.Soa;
import dev.parallax.core.fact.Samples;
import dev.parallax.engine.evidence.cluster.ClusterEvidence;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Whether the servers behind a vantage's resolvers put a name into the same zone. Caches of different ages do. */
public record ResolverViews(NameAtVantage at) {
    private static final Set<String> LOCALHOST = Set.of("127.0.0.1", "::1");

    /** The resolvers whose fresh labels came back from different zones. */
    public List<Samples.FreshLabels> split() {
        return at.series(series -> series.freshLabels() != null).stream()
                .flatMap(series -> Stream.ofNullable(series.freshLabels()))
                .filter(fresh -> (fresh.answers() > 0 && !fresh.zones().isEmpty())
                        || fresh.zones().stream()
                                .anyMatch(one ->
                                        fresh.zones().stream().anyMatch(other -> differ(one, other, fresh.below()))))
                .toList();
    }

    /** The zone that denied every fresh label, if it was one copy of one zone. */
    public static Optional<Soa> onlyZone(Samples.Series series) {
        return Optional.ofNullable(series.freshLabels())
                .filter(fresh -> fresh.answers() == 0 && fresh.zones().size() == 1)
                .map(fresh -> fresh.zones().get(0));
    }

    /** Each upstream's own reply, if one answers and another denies, and no cache's age explains it. */
    public List<Samples.Upstream> disagreeingUpstreams() {
        List<Samples.Upstream> asked = at.samples().map(Samples::upstreams).orElse(List.of());
        boolean disagree = asked.stream().anyMatch(one -> asked.stream().anyMatch(other -> knowsMore(one, other)));
        return disagree && forward().isPresent() ? asked : List.of();
    }

    private boolean knowsMore(Samples.Upstream one, Samples.Upstream other) {
        Soa zone = one.zone();
        Soa otherZone = other.zone();
        return one.outcome() instanceof Outcome.Answer
                && other.outcome() instanceof Outcome.Denial denial
                && ((zone == null || otherZone == null)
                        ? zone != null && denial.soa() == null
                        : differ(zone, otherZone, at.seen().askedAs()));
    }

    public boolean differ() {
        return !split().isEmpty() || !disagreeingUpstreams().isEmpty();
    }

    /** Another primary alone is no other view: each provider of a public zone, and each domain controller, names its own. */
    private boolean differ(Soa one, Soa other, Name link) {
        PrivateView.Side side = sideOf(one, link);
        PrivateView.Side otherSide = sideOf(other, link);
        return one.zone().equals(other.zone())
                ? (side == PrivateView.Side.PRIVATE) != (otherSide == PrivateView.Side.PRIVATE)
                : side != PrivateView.Side.PUBLIC || otherSide != PrivateView.Side.PUBLIC;
    }

    public PrivateView.Side sideOf(Soa soa, Name link) {
        return at.name().privateView().sideOf(soa, at.vantage(), link);
    }

    /** The Corefile's forward that spreads the name's queries over several upstreams. */
    public Optional<Corefile.Plugin> forward() {
        Name name = at.seen().askedAs();
        return at.vantage()
                .cluster()
                .filter(cluster -> !at.vantage().isClusterName(name))
                .flatMap(ClusterEvidence::corefile)
                .flatMap(corefile -> corefile.blockFor(name))
                .flatMap(block -> block.forwardFor(name))
                .filter(forward -> forward.arguments().size() > 2
                        && !forward.option("policy").equals(Optional.of(List.of("sequential"))));
    }

    /** Those of its upstreams that are plain addresses, and mean the same server to the probe as to CoreDNS. */
    public List<ServerAddress> upstreamsToAsk() {
        List<ServerAddress> upstreams = forward().stream()
                .flatMap(forward -> forward.arguments().stream().skip(1))
                .flatMap(upstream -> address(upstream).stream())
                .filter(this::isOnTheProbesSide)
                .distinct()
                .toList();
        return upstreams.size() > 1 ? upstreams : List.of();
    }

    /** A cluster's resolver on localhost is reached through a tunnel, and a pod's loopback is not the probe's. */
    private boolean isOnTheProbesSide(ServerAddress upstream) {
        return at.vantage().resolvers().stream()
                .allMatch(resolver -> upstream.ip().isLoopbackAddress()
                        ? resolver.ip().isLoopbackAddress()
                        : !LOCALHOST.contains(resolver.host()));
    }

    private static Optional<ServerAddress> address(String upstream) {
        try {
            return Optional.of(ServerAddress.parse(upstream.replaceFirst("^dns://", "")));
        } catch (IllegalArgumentException fileOrOtherProtocol) {
            return Optional.empty();
        }
    }
}
