package dev.parallax.diagnosis.evidence;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.ServerAddress;
import dev.parallax.core.dns.Suffixes;
import dev.parallax.core.fact.Heartbeat;
import dev.parallax.core.fact.Pulse;
import dev.parallax.core.incident.BlindSpot;
import dev.parallax.core.watch.Vantage;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What is known of one vantage. */
public final class VantageEvidence {
    private final Evidence evidence;
    private final Dated<Heartbeat> heartbeat;

    VantageEvidence(Evidence evidence, Dated<Heartbeat> heartbeat) {
        this.evidence = evidence;
        this.heartbeat = heartbeat;
    }

    /** A vantage as the source of a blind spot. */
    public static String source(String vantage) {
        return "vantage:" + vantage;
    }

    public Vantage vantage() {
        return heartbeat.fact().vantage();
    }

    public String name() {
        return vantage().name();
    }

    public Dated<Heartbeat> heartbeat() {
        return heartbeat;
    }

    public boolean isAlive() {
        return evidence.watch().oneShot()
                || heartbeat.receivedAt().plus(Heartbeat.PATIENCE).isAfter(evidence.now());
    }

    public boolean isInside() {
        return vantage().isInside();
    }

    public List<ServerAddress> resolvers() {
        return vantage().resolvConf().resolvers();
    }

    public boolean sharesPlaceWith(VantageEvidence other) {
        return vantage().place().equals(other.vantage().place());
    }

    /** The scope of what its resolvers cache or override: the network inside, and none outside. */
    public @Nullable String cacheScope() {
        return isInside() ? vantage().place() : null;
    }

    /** Whether the name belongs to this cluster's own DNS. */
    public boolean isClusterName(Name name) {
        return vantage().kind() == Vantage.Kind.CLUSTER
                && (Suffixes.isClusterOnly(name)
                        || vantage()
                                .resolvConf()
                                .clusterDomain()
                                .filter(name::isWithin)
                                .isPresent());
    }

    /** The clusters on a VPC vantage's network, whose DNS forwards to its resolver. */
    public List<VantageEvidence> clustersBehind() {
        return vantage().kind() != Vantage.Kind.VPC
                ? List.of()
                : evidence.vantages().stream()
                        .filter(other -> other.vantage().kind() == Vantage.Kind.CLUSTER && sharesPlaceWith(other))
                        .toList();
    }

    /** The VPC vantages whose resolver this cluster's DNS forwards to. */
    public List<VantageEvidence> upstreams() {
        return evidence.vantages().stream()
                .filter(other -> other.clustersBehind().contains(this))
                .toList();
    }

    public List<NameEvidence> names() {
        return evidence.names().stream()
                .filter(name -> name.seenAt(this).isPresent())
                .toList();
    }

    public List<Symptom> symptoms() {
        return evidence.names().stream()
                .flatMap(name -> name.symptoms().stream())
                .filter(symptom -> symptom.vantage().equals(this))
                .toList();
    }

    /** The resolvers that gave no sign of life when last asked for one, and have answered no lookup since. */
    public List<ServerAddress> deadResolvers() {
        return evidence.facts().get(Pulse.class, Pulse.key(name())).filter(pulse -> isAlive()).stream()
                .flatMap(pulse -> pulse.fact().silent().stream()
                        .filter(resolver ->
                                resolvers().contains(resolver) && !hasReplied(resolver, pulse.receivedAt())))
                .toList();
    }

    private boolean hasReplied(ServerAddress resolver, Instant since) {
        return evidence.names().stream()
                .flatMap(name -> name.seenAt(this).stream())
                .filter(seen -> evidence.watch().oneShot() || seen.receivedAt().isAfter(since.minus(Heartbeat.PERIOD)))
                .flatMap(seen -> seen.fact().lookups().stream())
                .anyMatch(
                        lookup -> lookup.resolver().equals(resolver) && !(lookup.outcome() instanceof Outcome.Silence));
    }

    Optional<Integer> rankFor(String provider) {
        return heartbeat.fact().providers().stream()
                .filter(reads -> reads.provider().equals(provider))
                .map(Heartbeat.Reads::rank)
                .findFirst();
    }

    List<BlindSpot> blindSpots() {
        return isAlive()
                ? heartbeat.fact().blindSpots()
                : List.of(new BlindSpot(source(name()), "its probe is silent"));
    }
}
