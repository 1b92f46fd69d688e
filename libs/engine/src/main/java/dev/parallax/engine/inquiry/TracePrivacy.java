package dev.parallax.engine.inquiry;

import dev.parallax.core.dns.LoadBalancerName;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.dns.Soa;
import dev.parallax.core.dns.Suffixes;
import dev.parallax.engine.clouds.Clouds;
import dev.parallax.engine.evidence.name.NameEvidence;
import dev.parallax.engine.evidence.name.PrivateView;
import dev.parallax.engine.evidence.name.PrivateZone;
import dev.parallax.engine.evidence.name.VantageEvidence;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Keeps a private zone's names from public name servers, unless they are expected to resolve outside. */
final class TracePrivacy {
    private TracePrivacy() {}

    /** The link itself, or only the apex of its zone while it is not known whose that zone is, or nothing. */
    static List<Question> whatToTrace(NameEvidence name, Name link) {
        if (Suffixes.isInsideOnly(link) || name.vantages().stream().anyMatch(vantage -> vantage.isClusterName(link))) {
            return List.of();
        }
        List<Question> itself = List.of(name.question().about(link));
        boolean seenOutside = name.replies().stream()
                .anyMatch(reply ->
                        !reply.vantage().isInside() && reply.chainNames().contains(link));
        if (seenOutside || (link.equals(name.name()) && name.isExpectedOutside())) {
            return Stream.concat(itself.stream(), name.privateView().doubtfulPrimaries(link).stream())
                    .toList();
        }
        PrivateView inside = name.privateView();
        if (!inside.holding(link).isEmpty() || inside.isRelayed(link)) {
            return List.of();
        }
        if (isPublicAliasTarget(name, link) || isPublicChoice(name, link)) {
            return itself;
        }
        List<Question> apexes = new ArrayList<>();
        boolean isPublic = false;
        for (VantageEvidence vantage : name.liveVantages()) {
            Optional<PrivateZone> zone = inside.zoneAt(vantage, link);
            Optional<Soa> soa = inside.soaAt(vantage, link);
            if (zone.isPresent()) {
                // A twin of a public domain, or of a cloud's API, may be hiding a name that is not one of its own.
                boolean mayHide = name.resolving(link).stream()
                                .noneMatch(reply -> reply.vantage().isInside())
                        && (Suffixes.registeredDomain(link).equals(zone.get().name()) || Clouds.isServiceName(link));
                return mayHide ? itself : List.of();
            } else if (soa.isPresent()
                    && inside.sideOf(soa.get(), vantage, link) == PrivateView.Side.UNKNOWN
                    && !Suffixes.isRegistry(soa.get().zone())) {
                apexes.add(new Question(soa.get().zone(), RecordType.SOA));
            } else if (soa.isPresent()) {
                isPublic = true;
            } else if (failsAtLiveResolver(name, vantage)) {
                // No SOA shows whose name it is. A private zone's names seldom have a parent in the public DNS.
                Name parent = link.parent();
                if (Suffixes.isRegistry(parent)
                        || name.publicView()
                                .apex(parent)
                                .filter(step -> step.verdicts().stream()
                                                .noneMatch(reply ->
                                                        reply.outcome().status().equals("NXDOMAIN"))
                                        || Suffixes.isRegistry(step.zone()))
                                .isPresent()) {
                    isPublic = true;
                } else {
                    apexes.add(new Question(parent, RecordType.SOA));
                }
            }
        }
        return !apexes.isEmpty() ? apexes : isPublic ? itself : List.of();
    }

    /** No resolver shows an alias's target. The provider looks it up in public, unless it is in the same private zone. */
    private static boolean isPublicAliasTarget(NameEvidence name, Name link) {
        return name.chainNames().stream()
                .flatMap(other -> name.holdings(other).stream())
                .anyMatch(alias -> alias.aliasTargets().contains(link)
                        && !(alias.zone().isPrivate()
                                && link.isWithin(alias.zone().name())));
    }

    /** A routing policy's target that no resolver happened to be given. A public zone gives it to anybody who asks. */
    private static boolean isPublicChoice(NameEvidence name, Name link) {
        return name.chainNames().stream()
                .flatMap(other -> name.holdings(other).stream())
                .anyMatch(holding -> holding.isRouted()
                        && holding.targets().contains(link)
                        && (LoadBalancerName.of(link).isPresent()
                                || (!holding.zone().isPrivate() && name.isExpectedOutside())));
    }

    /** Only a trace can explain that. A resolver that is dead, or refuses, says nothing of the name. */
    private static boolean failsAtLiveResolver(NameEvidence name, VantageEvidence vantage) {
        return name.symptoms().stream()
                        .anyMatch(symptom -> symptom.vantage().equals(vantage)
                                && !symptom.outcome().status().equals("REFUSED")
                                && !vantage.deadResolvers().contains(symptom.resolver()))
                && vantage.upstreams().stream()
                        .allMatch(upstream -> upstream.deadResolvers().isEmpty());
    }
}
