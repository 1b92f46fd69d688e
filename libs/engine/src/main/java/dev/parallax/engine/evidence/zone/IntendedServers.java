package dev.parallax.engine.evidence.zone;

import static java.util.stream.Collectors.groupingBy;

import dev.parallax.core.dns.Name;
import dev.parallax.core.fact.Delegation;
import dev.parallax.core.fact.HostedZone;
import dev.parallax.core.fact.Nameserver;
import dev.parallax.core.watch.DeclaredZone;
import dev.parallax.engine.evidence.facts.HostedRecords;
import dev.parallax.engine.evidence.facts.ServerIdentities;
import dev.parallax.engine.text.Words;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The name servers that a zone is meant to have.
 *
 * @param servers by the names that the parent has for them, where it lists them
 * @param hosted the provider's zone that they serve, if one is listed
 */
public record IntendedServers(
        Source source, List<Name> servers, @Nullable HostedZone hosted) {
    /** Who says so, in order of precedence. */
    public enum Source {
        CONFIGURATION,
        PROVIDER,
        OWN_RECORDS
    }

    static Optional<IntendedServers> of(ZoneEvidence zone) {
        List<HostedRecords> holdings = holdings(zone);
        ServerIdentities identities = zone.identities();
        Optional<List<Name>> declared = declared(zone).map(identities::asListed);
        List<Name> wanted = declared.orElseGet(
                () -> zone.servers().stream().map(Nameserver::name).toList());
        // Of twin zones the delegated one is meant; failing that, the one with more of the watched names.
        Map<HostedZone, Long> held = holdings.stream()
                .collect(groupingBy(
                        HostedRecords::zone,
                        LinkedHashMap::new,
                        Collectors.filtering(HostedRecords::holds, Collectors.counting())));
        Optional<HostedZone> hosted = held.keySet().stream()
                .filter(twin -> !twin.nameservers().isEmpty())
                .max(Comparator.<HostedZone>comparingLong(twin -> identities.asListed(twin.nameservers()).stream()
                                .filter(wanted::contains)
                                .count())
                        .thenComparing(twin -> held.getOrDefault(twin, 0L)));
        if (declared.isPresent()) {
            return Optional.of(new IntendedServers(
                    Source.CONFIGURATION,
                    declared.get(),
                    hosted.filter(twin -> !Collections.disjoint(identities.asListed(twin.nameservers()), wanted))
                            .orElse(null)));
        }
        List<Name> own = identities.asListed(nsRecords(zone.servers().stream()));
        return hosted.map(twin -> new IntendedServers(Source.PROVIDER, identities.asListed(twin.nameservers()), twin))
                .or(() -> own.isEmpty()
                        ? Optional.empty()
                        : Optional.of(new IntendedServers(Source.OWN_RECORDS, own, null)));
    }

    /** Of the configuration's and the providers' servers or, without any, of those in the zone's own records. */
    static List<Name> unlisted(ZoneEvidence zone) {
        if (zone.delegation().filter(Delegation::observable).isEmpty()) {
            return List.of();
        }
        List<Name> meant = Stream.concat(
                        declared(zone).stream(),
                        holdings(zone).stream().map(holding -> holding.zone().nameservers()))
                .flatMap(List::stream)
                .distinct()
                .toList();
        return (meant.isEmpty() ? nsRecords(zone.servers().stream()) : meant)
                .stream()
                        .filter(server -> zone.servers().stream()
                                .noneMatch(listed -> listed.name().equals(server)))
                        .toList();
    }

    private static List<HostedRecords> holdings(ZoneEvidence zone) {
        return zone.members().stream()
                .flatMap(member -> zone.holdings(member).stream())
                .toList();
    }

    private static Optional<List<Name>> declared(ZoneEvidence zone) {
        return zone.declared().map(DeclaredZone::nameservers).filter(servers -> !servers.isEmpty());
    }

    private static List<Name> nsRecords(Stream<Nameserver> servers) {
        return servers.flatMap(server -> server.contacts().stream())
                .flatMap(contact -> contact.nsRecords().stream())
                .distinct()
                .sorted()
                .toList();
    }

    /** Intended servers that the parent does not list. */
    public List<Name> lackingIn(List<Nameserver> listed) {
        return servers.stream()
                .filter(server -> listed.stream().noneMatch(one -> one.name().equals(server)))
                .toList();
    }

    /** Listed servers that should not be: neither intended, nor named by the zone itself and serving it. */
    public List<Nameserver> straysIn(List<Nameserver> listed) {
        List<Name> named = nsRecords(listed.stream().filter(server -> servers.contains(server.name())));
        return listed.stream()
                .filter(server -> !servers.contains(server.name())
                        && !(named.contains(server.name()) && (server.serves() || server.isUnheard())))
                .toList();
    }

    public boolean isWhollyUnlistedIn(List<Nameserver> listed) {
        return lackingIn(listed).size() == servers.size();
    }

    public String describe(Name zone) {
        String who = switch (source) {
            case CONFIGURATION -> "the configuration says that " + zone + " is served by ";
            case PROVIDER -> Words.zone(Objects.requireNonNull(hosted)) + " is served by ";
            case OWN_RECORDS -> "the zone's own NS records list ";
        };
        return Words.sentence(who + Words.all(servers));
    }
}
