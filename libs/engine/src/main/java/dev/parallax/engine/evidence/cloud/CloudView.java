package dev.parallax.engine.evidence.cloud;

import dev.parallax.core.dns.LoadBalancerName;
import dev.parallax.core.dns.Name;
import dev.parallax.core.event.Task;
import dev.parallax.core.fact.Heartbeat;
import dev.parallax.core.fact.LoadBalancer;
import dev.parallax.core.fact.Nameserver;
import dev.parallax.core.fact.Registration;
import dev.parallax.core.incident.BlindSpot;
import dev.parallax.engine.evidence.name.AuthoritativeStep;
import dev.parallax.engine.evidence.name.NameEvidence;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.evidence.zone.OwnDomains;
import dev.parallax.engine.evidence.zone.ZoneEvidence;
import dev.parallax.engine.evidence.zone.Zones;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What providers know about a name beyond their zones' records. Each API is asked only where its answer could change
 * the diagnosis, and so is a blind spot only there.
 */
public final class CloudView {
    private final NameEvidence name;

    public CloudView(NameEvidence name) {
        this.name = name;
    }

    public List<ProviderReading<?>> readings() {
        List<ProviderReading<?>> readings = new ArrayList<>();
        bypasses().forEach(bypass -> {
            readings.addAll(bypass.attributes());
            readings.addAll(bypass.forwarding());
        });
        networks().forEach(network -> readings.addAll(network.readings()));
        deniedLinks().forEach(link -> readings.addAll(loadBalancers(link)));
        if (!name.symptoms().isEmpty()) {
            // An alias of the wanted load balancer must name its hosted zone.
            name.desiredRecords().hostnames().forEach(wanted -> readings.addAll(loadBalancers(wanted)));
        }
        OwnDomains.of(name).forEach(domain -> readings.addAll(registrations(domain)));
        return readings.stream().distinct().toList();
    }

    public List<BlindSpot> blindSpots() {
        List<BlindSpot> spots = new ArrayList<>();
        bypasses().forEach(bypass -> spots.addAll(bypass.blindSpots()));
        networks().forEach(network -> spots.addAll(network.blindSpots()));
        deniedLinks()
                .filter(link -> loadBalancer(link).isEmpty())
                .forEach(link -> loadBalancers(link)
                        .forEach(reading -> reading.blindSpot().ifPresent(spots::add)));
        OwnDomains.of(name)
                .forEach(domain -> registrations(domain)
                        .forEach(reading -> reading.blindSpot().ifPresent(spots::add)));
        OwnDomains.of(name).forEach(domain -> spots.addAll(missingExpiry(domain)));
        return spots.stream().distinct().toList();
    }

    /** Only those that show something amiss: losing sight of an API that had nothing to say must hold no incident open. */
    public List<String> sources() {
        List<String> sources = new ArrayList<>();
        bypasses().forEach(bypass -> sources.addAll(bypass.sources()));
        OwnDomains.of(name).stream()
                .flatMap(domain -> registrations(domain).stream())
                .filter(reading -> reading.answer()
                        .flatMap(this::registrationStatus)
                        .filter(RegistrationStatus::isWorrying)
                        .isPresent())
                .forEach(reading -> sources.add(reading.source()));
        return sources;
    }

    private Stream<VantageNetwork> networks() {
        return name.symptoms().stream().flatMap(symptom -> VantageNetwork.of(symptom).stream());
    }

    private Stream<PrivateZoneBypass> bypasses() {
        return name.symptoms().stream().flatMap(symptom -> PrivateZoneBypass.of(symptom).stream());
    }

    private Stream<Name> deniedLinks() {
        if (name.symptoms().stream().anyMatch(Symptom::isDenial)) {
            return name.chainNames().stream();
        }
        return name.needsEveryTarget()
                ? name.publicView().steps().stream()
                        .filter(AuthoritativeStep::denies)
                        .map(AuthoritativeStep::name)
                : Stream.empty();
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

    /** The domain's registration, if it is the user's own and its registry has it. */
    public Optional<RegistrationStatus> registrationStatus(Name domain) {
        return !OwnDomains.of(name).contains(domain)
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
        Optional<ZoneEvidence> zone = Zones.in(name.evidence())
                .named(domain)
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

    private List<BlindSpot> missingExpiry(Name domain) {
        return registrationStatus(domain).filter(RegistrationStatus::lacksDate).isEmpty()
                ? List.of()
                : registrations(domain).stream()
                        .map(reading -> new BlindSpot(
                                reading.source() + "/expiry",
                                "neither the registry nor the registrar gives an expiry date for " + domain))
                        .toList();
    }
}
