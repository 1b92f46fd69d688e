package dev.parallax.engine.evidence.name;

import com.google.common.net.InetAddresses;
import dev.parallax.core.dns.Alias;
import dev.parallax.core.dns.LoadBalancerName;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.SpecialAddresses;
import dev.parallax.core.dns.Suffixes;
import dev.parallax.core.fact.ServerReply;
import dev.parallax.engine.evidence.facts.HostedRecords;
import dev.parallax.engine.text.Words;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * An answer that leads elsewhere than to the load balancers of the objects that want the name. A CDN, a firewall or a
 * NAT in front looks just so, and it is a fault only where something shows the record to be outdated.
 */
public record Detour(NameEvidence name, VantageEvidence vantage, Outcome answer, DesiredRecords desired) {
    public static Optional<Detour> of(NameEvidence name, VantageEvidence vantage, Outcome answer) {
        if (!(answer instanceof Outcome.Answer) || name.desiredRecords().all().isEmpty()) {
            return Optional.empty();
        }
        Detour detour = new Detour(name, vantage, answer, name.desiredRecords().at(vantage, answer));
        return Optional.of(detour)
                .filter(unused -> detour.desired.leadsAstray(answer)
                        && (!name.desiredRecords().leadsRightBeyond(vantage)
                                || detour.formerTarget().isPresent()));
    }

    /** What shows that nothing rightly stands in front, as a sentence. */
    public Optional<String> proofOfFault() {
        return Stream.<Supplier<Optional<String>>>of(
                        this::blackHole,
                        this::formerTarget,
                        this::ledRightBefore,
                        this::otherObject,
                        this::otherBalancer,
                        this::writtenByController)
                .flatMap(proof -> proof.get().stream())
                .findFirst();
    }

    private Optional<String> blackHole() {
        return NameAtVantage.isBlackHole(answer)
                ? Optional.of("No service is reached at %s.".formatted(Words.all(answer.values())))
                : Optional.empty();
    }

    private Optional<String> formerTarget() {
        return destinations()
                .filter(name.evidence().facts().formerTargets(name.name())::contains)
                .findFirst()
                .map("It leads to %s, where an object wanted it before."::formatted);
    }

    private Optional<String> ledRightBefore() {
        return name.evidence().facts().traceBeforeChange(name.question()).stream()
                .filter(unused ->
                        name.privateView().attached(vantage, name.name()).isEmpty())
                .flatMap(trace -> trace.steps().stream())
                .flatMap(step -> step.replies().stream())
                .map(ServerReply::outcome)
                .filter(old -> old instanceof Outcome.Answer && desired.leadsRight(old))
                .findFirst()
                .map(old -> "Before its last change, its zone answered %s, which leads to the load balancer."
                        .formatted(Words.answer(old)));
    }

    private Optional<String> otherObject() {
        return destinations()
                .filter(target -> desired.all().stream()
                        .noneMatch(own -> own.claim().loadBalancers().contains(target)))
                .flatMap(target -> name.evidence().clusters().stream()
                        .flatMap(cluster -> cluster.behind(target).stream()
                                .map(claim -> "It leads to %s, the load balancer of %s in %s."
                                        .formatted(target, claim.title(), cluster.name()))))
                .findFirst();
    }

    private Optional<String> otherBalancer() {
        return hops().filter(hop -> desired.targets().stream().anyMatch(wanted -> isSameKind(hop, wanted)))
                .findFirst()
                .map("It leads to %s, which is another load balancer."::formatted);
    }

    /** A load balancer that faces the internet often stands in front of private addresses, or of an internal one. */
    private boolean isSameKind(Name hop, String wanted) {
        if (LoadBalancerName.of(hop).isPresent()) {
            return hop.text().startsWith("internal-")
                    || !(SpecialAddresses.isPrivate(wanted) || wanted.startsWith("internal-"));
        }
        return !InetAddresses.isInetAddress(wanted)
                && !isInOwnDomain(hop)
                && !hop.isSingleLabel()
                && !Suffixes.isRegistry(hop.parent())
                && Name.of(wanted).parent().equals(hop.parent());
    }

    /** A controller writes nothing but some object's targets. */
    private Optional<String> writtenByController() {
        return OwnershipRecords.of(name, vantage, desired).stream()
                .filter(registry -> !registry.controller().mayRedirectUnseen())
                .flatMap(registry -> registry.marksSeen().stream())
                .findFirst()
                .map(mark -> "The TXT record at %s shows that external-dns wrote it, as owner %s."
                        .formatted(mark.at(), mark.owner()));
    }

    private Stream<String> destinations() {
        return Stream.concat(hops().map(Name::text), answer.values().stream());
    }

    /** Where the user's own records point. What a CDN's names lead to is the CDN's business. */
    private Stream<Name> hops() {
        Name last = answer.lastName(name.name());
        Optional<HostedRecords> inside = name.privateView().attached(vantage, last);
        Stream<HostedRecords> listed = inside.isPresent()
                ? inside.stream()
                : name.holdings(last).stream().filter(holding -> !holding.zone().isPrivate());
        return Stream.concat(
                        answer.chain().stream()
                                .filter(alias -> isInOwnDomain(alias.name()))
                                .map(Alias::target),
                        listed.flatMap(holding -> holding.aliasTargets().stream()))
                .map(hop -> LoadBalancerName.of(hop).map(LoadBalancerName::own).orElse(hop));
    }

    private boolean isInOwnDomain(Name other) {
        return other.isWithin(Suffixes.registeredDomain(name.name()));
    }
}
