package dev.parallax.engine.evidence.name;

import static java.util.stream.Collectors.toSet;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.Question;
import dev.parallax.core.fact.Claim;
import dev.parallax.core.fact.ClusterState;
import dev.parallax.core.fact.Observation;
import dev.parallax.core.fact.Trace;
import dev.parallax.core.incident.BlindSpot;
import dev.parallax.engine.evidence.cluster.ClusterEvidence;
import dev.parallax.engine.evidence.facts.HostedRecords;
import dev.parallax.engine.text.Words;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What the watched clusters' objects want of one name. It is right when it leads to any of their load balancers. */
public final class DesiredRecords {
    /** One object's claim. */
    public record DesiredRecord(ClusterEvidence cluster, Claim claim) {
        public String describe() {
            return "%s in %s wants %s%s."
                    .formatted(
                            claim.title(),
                            cluster.name(),
                            claim.name(),
                            claim.targets().isEmpty()
                                    ? ", and has no load balancer address"
                                    : " to lead to " + Words.some(claim.targets()));
        }
    }

    private final NameEvidence name;
    private final List<DesiredRecord> all;

    DesiredRecords(NameEvidence name) {
        this.name = name;
        this.all = name.evidence().clusters().stream()
                .flatMap(cluster -> cluster.claims().getOrDefault(name.name(), List.of()).stream()
                        .filter(claim -> claim.type() == name.type())
                        .map(claim -> new DesiredRecord(cluster, claim)))
                .toList();
    }

    public List<DesiredRecord> all() {
        return all;
    }

    public List<String> targets() {
        return all.stream()
                .flatMap(desired -> desired.claim.targets().stream())
                .distinct()
                .toList();
    }

    public List<Name> hostnames() {
        return all.stream()
                .flatMap(desired -> desired.claim.hostnames().stream())
                .distinct()
                .toList();
    }

    /** Whether its record, or the load balancer that it is, is known to be younger than the provisioning grace. */
    public boolean isProvisioning() {
        Evidence evidence = name.evidence();
        List<Claim> claims = !all.isEmpty()
                ? all.stream().map(DesiredRecord::claim).toList()
                : evidence.clusters().stream()
                        .flatMap(cluster -> cluster.claims().values().stream())
                        .flatMap(List::stream)
                        .filter(claim -> claim.targets().contains(name.name().text()))
                        .toList();
        return !claims.isEmpty() && claims.stream().allMatch(claim -> evidence.isWithinGrace(claim.since()));
    }

    /** Whether a cluster's blind spot could hide the cause of this name's failure. */
    public boolean mayBeHiddenBy(ClusterEvidence cluster, BlindSpot spot) {
        boolean claimed = all.stream().anyMatch(desired -> desired.cluster.equals(cluster));
        return spot.source().equals(ClusterState.Part.OBJECTS.of(cluster.name()))
                || (spot.source().equals(ClusterState.Part.DNS.of(cluster.name()))
                        ? name.symptoms().stream()
                                .anyMatch(symptom -> symptom.vantage().name().equals(cluster.name()))
                        : claimed);
    }

    /** Whether the reply's chain passes through one of the load balancers. */
    public boolean isOnTheWay(Outcome reply) {
        return reply.chain().stream()
                .anyMatch(alias -> targets().contains(alias.target().text().replaceFirst("^dualstack\\.", "")));
    }

    /** Whether a provider lists an alias or a CNAME to one of them, at the end of the reply's chain. */
    public boolean isListedRight(Outcome reply) {
        return listed(reply).anyMatch(holding -> !Collections.disjoint(holding.targets(), hostnames()));
    }

    private Stream<HostedRecords> listed(Outcome reply) {
        return name.holdings(reply.lastName(name.name())).stream().filter(HostedRecords::holds);
    }

    /** Whether the answer is seen to lead to one of them. An alias's addresses drift, so its definition counts too. */
    public boolean leadsRight(Outcome answer) {
        Set<String> addresses = addresses();
        return isOnTheWay(answer)
                || !Collections.disjoint(answer.values(), addresses)
                || isListedRight(answer)
                || (answer.chain().isEmpty()
                        && !hostnames().isEmpty()
                        && !Collections.disjoint(traced(name.name()).toList(), addresses));
    }

    /** Whether the answer is seen to lead elsewhere. Not while a cluster that might serve it too cannot be read. */
    public boolean leadsAstray(Outcome answer) {
        return !all.isEmpty()
                && name.type().isAddress()
                && all.stream().noneMatch(desired -> desired.claim.targets().isEmpty())
                && name.evidence().clusters().stream()
                        .allMatch(cluster ->
                                cluster.knowsClaims() || !cluster.claims().isEmpty())
                && !leadsRight(answer)
                && (isDefinite(answer)
                        || hostnames().stream()
                                .allMatch(balancer ->
                                        addressesOf(balancer).findAny().isPresent()));
    }

    /** The same at a vantage. If it leads right on the other side of the network's edge, the view is split by design. */
    boolean leadsAstrayAt(VantageEvidence vantage, Outcome answer) {
        return leadsAstray(answer)
                && name.replies().stream()
                        .noneMatch(other -> other.vantage().isInside() != vantage.isInside()
                                && other.outcome() instanceof Outcome.Answer
                                && leadsRight(other.outcome()));
    }

    /** Whether it is known without comparing addresses that may rotate. */
    public boolean isDefinite(Outcome answer) {
        return hostnames().isEmpty()
                || listed(answer).anyMatch(holding -> !holding.aliasTargets().isEmpty());
    }

    private Set<String> addresses() {
        return Stream.concat(targets().stream(), hostnames().stream().flatMap(this::addressesOf))
                .collect(toSet());
    }

    private Stream<String> addressesOf(Name balancer) {
        Question question = name.question().about(balancer);
        Stream<String> seen = name.evidence().vantages().stream()
                .flatMap(vantage ->
                        name
                                .evidence()
                                .facts()
                                .get(Observation.class, Observation.key(vantage.name(), question))
                                .stream())
                .flatMap(observation -> observation.fact().outcome().values().stream());
        return Stream.concat(seen, traced(balancer));
    }

    private Stream<String> traced(Name link) {
        return name
                .evidence()
                .facts()
                .get(Trace.class, Trace.key(name.question().about(link)))
                .stream()
                .flatMap(trace -> trace.fact().steps().stream())
                .flatMap(step -> step.replies().stream())
                .flatMap(reply -> reply.outcome().values().stream());
    }
}
