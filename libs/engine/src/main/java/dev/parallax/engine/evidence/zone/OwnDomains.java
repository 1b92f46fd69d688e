package dev.parallax.engine.evidence.zone;

import com.google.common.collect.Lists;
import com.google.common.net.InternetDomainName;
import dev.parallax.core.dns.LoadBalancerName;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Suffixes;
import dev.parallax.core.fact.Heartbeat;
import dev.parallax.engine.evidence.name.NameEvidence;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells the registered domains that are the user's to renew. */
public final class OwnDomains {
    private OwnDomains() {}

    /** The name's own domain, and any listed one that its chain enters. */
    public static Set<Name> of(NameEvidence name) {
        if (name.evidence().providers(Heartbeat.Api.RDAP).isEmpty()) {
            return Set.of();
        }
        return name.publicView().steps().stream()
                .filter(step -> step.zones().size() > 1 && !Suffixes.isRegistry(step.name()) && !isRented(step.name()))
                .filter(step -> step.name().equals(name.name()) || isListed(name, step.name()))
                .map(step -> Suffixes.registeredDomain(step.name()))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static boolean isListed(NameEvidence name, Name link) {
        return name.holdings(link).stream().anyMatch(holding -> !holding.zone().isPrivate())
                || name.evidence().watch().zones().stream().anyMatch(zone -> link.isWithin(zone.name()));
    }

    /** Under a suffix such as cloudfront.net, which the public suffix list knows to be shared among customers. */
    private static boolean isRented(Name link) {
        return LoadBalancerName.of(link).isPresent()
                || Lists.reverse(link.lineage()).stream()
                        .filter(above -> InternetDomainName.isValid(above.text()))
                        .findFirst()
                        .map(valid -> InternetDomainName.from(valid.text()))
                        .filter(domain -> !Objects.equals(domain.publicSuffix(), domain.registrySuffix()))
                        .isPresent();
    }
}
