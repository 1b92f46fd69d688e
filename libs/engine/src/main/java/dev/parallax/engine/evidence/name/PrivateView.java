package dev.parallax.engine.evidence.name;

import static java.util.stream.Collectors.toSet;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.dns.Soa;
import dev.parallax.core.dns.Suffixes;
import dev.parallax.core.fact.CloseLook;
import dev.parallax.core.fact.Delegation;
import dev.parallax.core.fact.HostedZone;
import dev.parallax.core.fact.Trace;
import dev.parallax.engine.clouds.Clouds;
import dev.parallax.engine.evidence.facts.DatedFact;
import dev.parallax.engine.evidence.facts.HostedRecords;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Which private zone, if any, answers for a name inside. What resolvers show outweighs what providers list. */
public final class PrivateView {
    /** Whose SOA an inside resolver gave. */
    public enum Side {
        PUBLIC,
        PRIVATE,
        UNKNOWN
    }

    private final NameEvidence name;

    PrivateView(NameEvidence name) {
        this.name = name;
    }

    public Optional<PrivateZone> zoneAt(VantageEvidence vantage, Name link) {
        if (!vantage.isInside()) {
            return vantage.vantage().standalone()
                    ? soaAt(vantage, link)
                            .filter(soa -> showsThisMachineInside(soa, vantage, link))
                            .map(soa -> heardWithoutNetwork(soa, vantage, link))
                    : Optional.empty();
        }
        Optional<HostedRecords> attached = attached(vantage, link);
        Optional<Soa> soa = soaAt(vantage, link);
        Side side = soa.map(found -> sideOf(found, vantage, link)).orElse(Side.UNKNOWN);
        if (side == Side.PUBLIC) {
            return Optional.empty();
        }
        if (side == Side.UNKNOWN) {
            return attached.filter(holding -> soa.map(
                                    found -> found.zone().equals(holding.zone().name()))
                            .orElse(holding.entry().delegatedAt() == null))
                    .map(PrivateZone.Listed::new);
        }
        Name apex = soa.orElseThrow().zone();
        // Associations through a Route 53 Profile are not listed, so a zone whose answer arrives here counts as
        // attached.
        return Optional.of(attached.filter(holding -> holding.zone().name().equals(apex))
                .or(() -> holding(link).stream()
                        .filter(holding -> holding.zone().name().equals(apex) && answersAt(vantage, holding))
                        .findFirst())
                .<PrivateZone>map(PrivateZone.Listed::new)
                .orElseGet(() -> vantage.isClusterName(link)
                        ? new PrivateZone.Inferred(soa.get(), vantage.name())
                        : vantage.vantage().network() == null
                                ? heardWithoutNetwork(soa.get(), vantage, link)
                                : new PrivateZone.Inferred(
                                        soa.get(), vantage.vantage().place())));
    }

    /** No attachment says which zone it is. The only listed one with that SOA is taken for it, if the replies fit. */
    private PrivateZone heardWithoutNetwork(Soa soa, VantageEvidence vantage, Name link) {
        List<HostedRecords> alike = name.holdings(link).stream()
                .filter(holding -> holding.zone().isPrivate() && isHeard(vantage, holding))
                .toList();
        return alike.size() == 1 && (!alike.get(0).holds() || answersAt(vantage, alike.get(0)))
                ? new PrivateZone.Listed(alike.get(0))
                : new PrivateZone.Inferred(soa, vantage.vantage().place());
    }

    /**
     * A machine that nobody has described may be on a VPN. A zone's previous host gives a foreign SOA too, but the public
     * DNS knows that host's primary.
     */
    private boolean showsThisMachineInside(Soa soa, VantageEvidence vantage, Name link) {
        return Clouds.isPrivatePrimary(soa.primary())
                || (isForeign(soa, vantage, link)
                        && (Suffixes.isInsideOnly(soa.primary())
                                || name.evidence()
                                        .facts()
                                        .get(Trace.class, Trace.key(addressOf(soa.primary())))
                                        .filter(trace -> !trace.fact().steps().isEmpty()
                                                && new AuthoritativeStep(trace, 0).denies())
                                        .isPresent()));
    }

    /** Block lists make up SOAs for a registry's zone, or for the blocked name. */
    private boolean isForeign(Soa soa, VantageEvidence vantage, Name link) {
        return !Suffixes.isInsideOnly(link)
                && !Suffixes.isRegistry(soa.zone())
                && (link.isBelow(soa.zone()) || link.equals(Suffixes.registeredDomain(link)))
                && sideOf(soa, vantage, link) == Side.PRIVATE;
    }

    /** The primaries whose traces would show whether an undescribed machine is inside a network. */
    public List<Question> doubtfulPrimaries(Name link) {
        return name.liveVantages().stream()
                .filter(vantage -> !vantage.isInside() && vantage.vantage().standalone())
                .flatMap(vantage -> soaAt(vantage, link).filter(soa -> isForeign(soa, vantage, link)).stream())
                .map(Soa::primary)
                .filter(primary ->
                        !primary.isRoot() && !Clouds.isPrivatePrimary(primary) && !Suffixes.isInsideOnly(primary))
                .map(PrivateView::addressOf)
                .toList();
    }

    private static Question addressOf(Name host) {
        return new Question(host, RecordType.A);
    }

    private boolean answersAt(VantageEvidence vantage, HostedRecords holding) {
        return name.resolving(holding.question().name()).stream()
                .anyMatch(reply -> reply.vantage().equals(vantage) && holding.agreesWith(reply.outcome()));
    }

    /** The narrowest listed private zone that covers the link on the vantage's network. */
    public Optional<HostedRecords> attached(VantageEvidence vantage, Name link) {
        return attachedBehindRelays(vantage, link)
                .filter(holding -> relay(vantage, link).isEmpty());
    }

    /** The attached forwarding or peering zone that takes the link, being narrower than any private zone. */
    public Optional<HostedZone> relay(VantageEvidence vantage, Name link) {
        return name.relays(link).stream()
                .filter(zone -> vantage.isInside()
                        && zone.isAttachedTo(vantage.vantage().network()))
                .max(Comparator.comparing(zone -> zone.name().text().length()))
                .filter(zone -> attachedBehindRelays(vantage, link)
                        .filter(holding -> holding.zone().name().isBelow(zone.name()))
                        .isEmpty());
    }

    /** Whether a forwarding or peering zone covers the link on any network. */
    public boolean isRelayed(Name link) {
        return !name.relays(link).isEmpty();
    }

    /** Whether the vantage's resolvers give this very zone's SOA, and not that of another server's zone of its name. */
    public boolean isHeard(VantageEvidence vantage, HostedRecords holding) {
        return soaAt(vantage, holding.question().name())
                .filter(soa -> soa.zone().equals(holding.zone().name())
                        && (Clouds.isPrivatePrimary(soa.primary())
                                || soa.primary().equals(holding.entry().primary())))
                .isPresent();
    }

    public Optional<HostedRecords> attachedBehindRelays(VantageEvidence vantage, Name link) {
        return name.holdings(link).stream()
                .filter(holding -> holding.zone().isPrivate()
                        && holding.zone().isAttachedTo(vantage.vantage().network())
                        && vantage.isInside())
                .max(HostedRecords.BY_DEPTH);
    }

    /** The listed private zones that have the link, narrowest first. */
    public List<HostedRecords> holding(Name link) {
        return name.holdings(link).stream()
                .filter(holding -> holding.zone().isPrivate() && holding.holds())
                .sorted(HostedRecords.BY_DEPTH.reversed())
                .toList();
    }

    /** The SOA of the zone in which the vantage's resolvers put the link. */
    public Optional<Soa> soaAt(VantageEvidence vantage, Name link) {
        return name.replies().stream()
                .filter(reply -> reply.vantage().equals(vantage) && reply.link().equals(link))
                .flatMap(reply -> soaIn(reply.outcome(), link).stream())
                .findFirst()
                .or(() -> name.closeLookAt(vantage).stream()
                        .flatMap(look -> look.zones().stream())
                        .filter(zone -> zone.name().equals(link)
                                && link.isWithin(zone.soa().zone()))
                        .map(CloseLook.ZoneOf::soa)
                        .findFirst());
    }

    /** Block lists make up an SOA, often one that could not be a zone's: for another name, or for the denied one. */
    static Optional<Soa> soaIn(Outcome outcome, Name link) {
        return outcome instanceof Outcome.Denial denial
                ? Optional.ofNullable(denial.soa())
                        .filter(soa -> denial.kind() == Outcome.Denial.Kind.NXDOMAIN
                                ? link.isBelow(soa.zone())
                                : link.isWithin(soa.zone()))
                : Optional.empty();
    }

    /** A private zone shows itself by another owner, or another primary server, than the public zone's. */
    public Side sideOf(Soa soa, VantageEvidence vantage, Name link) {
        if (soa.zone().isRoot()) {
            return Side.PUBLIC;
        }
        if (Clouds.isPrivatePrimary(soa.primary()) || Suffixes.isInsideOnly(link) || vantage.isClusterName(link)) {
            return Side.PRIVATE;
        }
        Optional<AuthoritativeStep> outside =
                name.publicView().authority(link).or(() -> name.publicView().apex(soa.zone()));
        if (wasPublic(soa)) {
            return Side.PUBLIC;
        }
        if (outside.isEmpty()) {
            return Side.UNKNOWN;
        }
        if (!outside.get().zones().contains(soa.zone())) {
            return outside.get().verdicts().isEmpty() || isListedPublic(soa, link) ? Side.UNKNOWN : Side.PRIVATE;
        }
        Optional<Delegation> delegation = name.evidence()
                .facts()
                .get(Delegation.class, Delegation.key(soa.zone()))
                .map(DatedFact::fact);
        Set<Name> primaries = delegation.stream()
                .flatMap(found -> found.servers().stream())
                .flatMap(server -> server.contacts().stream())
                .flatMap(contact -> Stream.ofNullable(contact.soa()))
                .map(Soa::primary)
                .filter(primary -> !primary.isRoot())
                .collect(toSet());
        if (delegation.isEmpty() || primaries.contains(soa.primary())) {
            return Side.PUBLIC;
        }
        return primaries.isEmpty() || isListedPublic(soa, link) ? Side.UNKNOWN : Side.PRIVATE;
    }

    /** After a move, resolvers keep the previous host's servers until the delegation's TTL ends. That is no private zone. */
    private boolean wasPublic(Soa soa) {
        return name.evidence().facts().wasPublicPrimary(soa)
                || name.replies().stream()
                        .filter(reply -> !reply.vantage().isInside()
                                && !reply.vantage().vantage().standalone())
                        .flatMap(reply -> soaIn(reply.outcome(), reply.link()).stream())
                        .anyMatch(seen ->
                                seen.zone().equals(soa.zone()) && seen.primary().equals(soa.primary()));
    }

    /** Resolvers go on asking a public zone for a while after its delegation has moved or gone. */
    private boolean isListedPublic(Soa soa, Name link) {
        return name.holdings(link).stream()
                .anyMatch(holding -> holding.zone().name().equals(soa.zone())
                        && holding.zone().nameservers().contains(soa.primary()));
    }
}
