package dev.parallax.engine.evidence;

import com.google.common.collect.Lists;
import com.google.common.net.InternetDomainName;
import dev.parallax.core.dns.LoadBalancerName;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Suffixes;
import dev.parallax.core.event.Task;
import dev.parallax.core.fact.Heartbeat;
import dev.parallax.core.fact.LoadBalancer;
import dev.parallax.core.fact.Nameserver;
import dev.parallax.core.fact.Registration;
import dev.parallax.core.incident.BlindSpot;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What providers know about a name beyond their zones' records. Each API is asked only where its answer could change
 * the diagnosis, and so is a blind spot only there.
 */
public final class CloudView {
    private final NameEvidence name;

    CloudView(NameEvidence name) {
        this.name = name;
    }

    public List<ProviderReading<?>> readings() {
        List<ProviderReading<?>> readings = new ArrayList<>();
        bypasses().forEach(bypass -> {
            readings.addAll(bypass.attributes());
            readings.addAll(bypass.forwarding());
        });
        deniedLinks().forEach(link -> readings.addAll(loadBalancers(link)));
        ownDomains().forEach(domain -> readings.addAll(registrations(domain)));
        return readings.stream().distinct().toList();
    }

    List<BlindSpot> blindSpots() {
        List<BlindSpot> spots = new ArrayList<>();
        bypasses().forEach(bypass -> spots.addAll(bypass.blindSpots()));
        deniedLinks()
                .filter(link -> loadBalancer(link).isEmpty())
                .forEach(link -> loadBalancers(link)
                        .forEach(reading -> reading.blindSpot().ifPresent(spots::add)));
        ownDomains()
                .forEach(domain -> registrations(domain)
                        .forEach(reading -> reading.blindSpot().ifPresent(spots::add)));
        return spots.stream().distinct().toList();
    }

    /** Only those that show something amiss: losing sight of an API that had nothing to say must hold no incident open. */
    List<String> sources() {
        List<String> sources = new ArrayList<>();
        bypasses().forEach(bypass -> sources.addAll(bypass.sources()));
        ownDomains().stream()
                .flatMap(domain -> registrations(domain).stream())
                .filter(reading -> reading.answer()
                        .flatMap(this::registrationStatus)
                        .filter(RegistrationStatus::isWorrying)
                        .isPresent())
                .forEach(reading -> sources.add(reading.source()));
        return sources;
    }

    private Stream<PrivateZoneBypass> bypasses() {
        return name.symptoms().stream().flatMap(symptom -> PrivateZoneBypass.of(symptom).stream());
    }

    private Stream<Name> deniedLinks() {
        return name.symptoms().stream().anyMatch(Symptom::isDenial) ? name.chainNames().stream() : Stream.empty();
    }

    /** None unless the link is a load balancer's name. */
    public List<ProviderReading<LoadBalancer>> loadBalancers(Name link) {
        return LoadBalancerName.of(link).isEmpty()
                ? List.of()
                : ProviderReading.of(
                        name,
                        Heartbeat.Api.AWS,
                        "/elb",
                        LoadBalancer.class,
                        (vantage, provider) -> new Task.FindLoadBalancer(vantage, provider, link));
    }

    /** The load balancer of that name, if a listed account has it. */
    public Optional<LoadBalancer.Listed> loadBalancer(Name link) {
        return loadBalancers(link).stream()
                .flatMap(reading -> reading.answer().map(LoadBalancer::listed).stream())
                .findFirst();
    }

    /** The registered domains that are the user's to renew: the name's own, and any listed one that its chain enters. */
    Set<Name> ownDomains() {
        if (name.evidence().providers(Heartbeat.Api.RDAP).isEmpty()) {
            return Set.of();
        }
        return name.publicView().steps().stream()
                .filter(step -> step.zones().size() > 1 && !Suffixes.isRegistry(step.name()) && !isRented(step.name()))
                .filter(step -> step.name().equals(name.name()) || isListed(step.name()))
                .map(step -> Suffixes.registeredDomain(step.name()))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private boolean isListed(Name link) {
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

    /** The domain's registration, if it is the user's own and its registry has it. */
    public Optional<RegistrationStatus> registrationStatus(Name domain) {
        return !ownDomains().contains(domain)
                ? Optional.empty()
                : name.evidence().providers(Heartbeat.Api.RDAP).stream()
                        .filter(provider -> name.evidence().readerOf(provider).isPresent())
                        .flatMap(provider -> name
                                .evidence()
                                .trusted(name.question(), Registration.class, Registration.key(provider, domain))
                                .stream())
                        .flatMap(dated -> registrationStatus(dated.fact()).stream())
                        .findFirst();
    }

    private Optional<RegistrationStatus> registrationStatus(Registration registration) {
        return Optional.ofNullable(registration.entry())
                .map(entry -> new RegistrationStatus(
                        registration.domain(), entry, name.evidence().now()));
    }

    private List<ProviderReading<Registration>> registrations(Name domain) {
        // A trace may arrive ahead of its delegations.
        Optional<ZoneEvidence> zone = name.evidence()
                .zone(domain)
                .filter(found -> !found.isDelegated() || found.delegation().isPresent());
        if (zone.isEmpty()) {
            return List.of();
        }
        List<Name> servers =
                zone.get().servers().stream().map(Nameserver::name).sorted().toList();
        boolean inTrouble = !zone.get().isDelegated()
                || zone.get().isDown()
                || zone.get().isDelegatedElsewhere()
                || registrationStatus(domain)
                        .filter(RegistrationStatus::isWorrying)
                        .isPresent();
        return ProviderReading.of(
                name,
                Heartbeat.Api.RDAP,
                "",
                Registration.class,
                (vantage, provider) -> new Task.ReadRegistration(vantage, provider, domain, servers, inTrouble));
    }
}
