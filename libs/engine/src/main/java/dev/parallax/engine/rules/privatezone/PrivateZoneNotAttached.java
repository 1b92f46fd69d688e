package dev.parallax.engine.rules.privatezone;

import dev.parallax.core.dns.Name;
import dev.parallax.core.fact.Forwarding;
import dev.parallax.core.fact.HostedZone;
import dev.parallax.core.fact.Listing;
import dev.parallax.core.watch.Vantage;
import dev.parallax.engine.clouds.Cloud;
import dev.parallax.engine.clouds.Clouds;
import dev.parallax.engine.evidence.cloud.VantageNetwork;
import dev.parallax.engine.evidence.facts.HostedRecords;
import dev.parallax.engine.evidence.name.NameEvidence;
import dev.parallax.engine.evidence.name.PrivateZone;
import dev.parallax.engine.evidence.name.ResolverReply;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.evidence.name.VantageEvidence;
import dev.parallax.engine.rules.Explanation;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.ProvisioningGrace;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Commands;
import dev.parallax.engine.text.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The private zone has the record, and this network's resolver does not ask that zone. */
public final class PrivateZoneNotAttached implements Rule.OfSymptom {
    @Override
    public String meaning() {
        return "The name fails inside, and the private zone that has it is not attached to that network.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.ATTACHMENT, "The zone is not attached to the network");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.LISTING);
    }

    @Override
    public Verdict judge(Symptom symptom) {
        VantageEvidence vantage = symptom.vantage();
        if (!vantage.isInside()
                || vantage.isClusterName(symptom.link())
                || !(symptom.isDenial() || symptom.kind() == Symptom.Kind.UNEXPECTED)) {
            return Verdict.notThis();
        }
        // A wrong answer may come from a public CNAME that the private zone would have replaced.
        Name link = symptom.isDenial() ? symptom.link() : symptom.reply().askedAs();
        if (symptom.isRightAtSource()
                || symptom.name()
                        .privateView()
                        .attached(vantage, link)
                        .filter(HostedRecords::holds)
                        .isPresent()) {
            return Verdict.notThis();
        }
        Optional<PrivateZone> asked = symptom.name().privateView().zoneAt(vantage, link);
        List<PrivateZone> zones = candidates(symptom, link)
                // A zone of the same name or a narrower one, which is asked already, would win anyway.
                .filter(candidate ->
                        asked.isEmpty() || candidate.name().isBelow(asked.get().name()))
                .toList();
        return zones.isEmpty() ? UnseenZones.verdict(symptom) : explain(symptom, link, zones);
    }

    private static Stream<PrivateZone> candidates(Symptom symptom, Name link) {
        NameEvidence name = symptom.name();
        Optional<HostedZone> relay = name.privateView().relay(symptom.vantage(), link);
        Stream<PrivateZone> listed = name.privateView().holding(link).stream()
                .filter(holding ->
                        relay.filter(zone -> standsFor(zone, holding.zone())).isEmpty())
                .filter(holding -> symptom.isDenial()
                        || holding.answer().map(symptom::wouldAccept).orElse(true))
                .map(PrivateZone.Listed::new);
        List<ResolverReply> working = name.resolving(link).stream()
                .filter(other -> symptom.isDenial() || symptom.wouldAccept(other.outcome()))
                .toList();
        // Where it works on this very network, the zone is attached, whatever the provider lists.
        if (working.stream().anyMatch(other -> other.vantage().sharesPlaceWith(symptom.vantage()))) {
            return Stream.empty();
        }
        return Stream.concat(
                listed,
                working.stream()
                        .filter(other -> relay.isEmpty()
                                && other.vantage().vantage().network() != null
                                && symptom.vantage().vantage().network() != null)
                        .flatMap(other -> name.privateView().zoneAt(other.vantage(), link).stream()));
    }

    /** A forwarding or peering zone is the way to a zone on another network, which then needs no attachment here. */
    private static boolean standsFor(HostedZone relay, HostedZone zone) {
        return relay.name().isWithin(zone.name())
                || Objects.requireNonNull(relay.relay()).targets().stream().anyMatch(zone::isAttachedTo);
    }

    private static Verdict explain(Symptom symptom, Name link, List<PrivateZone> zones) {
        PrivateZone zone = zones.get(0);
        String network = symptom.vantage().vantage().network();
        String place = network != null
                ? network
                : "the network of " + symptom.vantage().name();
        Optional<HostedRecords> holding = zone.holding();
        Optional<HostedZone> hosted = holding.map(HostedRecords::zone);
        // Nothing says whether this vantage is one of the GKE clusters that the zone is scoped to.
        boolean mayBeScoped = symptom.vantage().vantage().kind() == Vantage.Kind.CLUSTER
                && hosted.stream()
                        .flatMap(listed -> listed.networks().stream())
                        .anyMatch(HostedZone.Network::isCluster);
        Explanation found = Verdict.found(
                        zone.name(),
                        Words.sentence(zone.title()
                                + " has the records, but is not attached to the network that asks for them"))
                .in(zone.scope())
                .likelyIf(holding.isEmpty() || network == null || mayBeScoped)
                .evidence(holding.map(HostedRecords::describe).stream().toList())
                .evidence(zone.proof())
                .evidence("%s asks from %s, whose resolver does not use that zone."
                        .formatted(symptom.vantage().name(), place))
                .confirmWith(Commands.dig(
                                symptom.resolver(), symptom.name().question().about(link)) + " from "
                        + symptom.vantage().name());
        List<String> rivals = zones.stream()
                .filter(other -> other.holding().isPresent() && other.name().equals(zone.name()))
                .map(PrivateZone::proof)
                .distinct()
                .toList();
        if (rivals.size() > 1) {
            found.likelyIf(true)
                    .evidence(rivals)
                    .fix(
                            "Several zones of this name have the record, perhaps one for each environment. Attach the right one to %s, or give it a zone of its own."
                                    .formatted(place));
        } else if (holding.isPresent()) {
            VantageNetwork.of(symptom)
                    .ifPresentOrElse(
                            known -> attach(found, known, holding.get()),
                            () -> found.fix(
                                    "Attach the zone to %s. With `network` set for that vantage, Parallax gives the command."
                                            .formatted(place)));
        } else {
            found.fix("Attach the zone to " + place + ".");
        }
        return ProvisioningGrace.forZone(found, hosted.orElse(null), List.of(symptom));
    }

    private static void attach(Explanation found, VantageNetwork network, HostedRecords holding) {
        HostedZone zone = holding.zone();
        if (Clouds.isInOtherCloud(zone, network.id())) {
            found.fix(
                    "A zone cannot be attached to another cloud's network: forward %s from %s to an inbound resolver on one of the zone's networks."
                            .formatted(zone.name(), network.id()));
            return;
        }
        Cloud cloud = Clouds.of(zone);
        Name link = holding.question().name();
        Optional<Forwarding.Rule> rule = network.ruleAheadOf(holding);
        if (rule.isPresent()) {
            found.likelyIf(true)
                    .evidence(cloud.describe(rule.get(), network.id(), link).evidence())
                    .fix(
                            "Attaching the zone to %s would change nothing while its queries are forwarded. Make %s answer from the zone: attach it to their network, or forward it from there."
                                    .formatted(
                                            network.id(), Words.all(rule.get().targets())));
            return;
        }
        NameEvidence name = network.symptom().name();
        if (holding.holdsByWildcard()) {
            found.likelyIf(true)
                    .fix("The zone has %s only by a wildcard, as it would any name: check the spelling first."
                            .formatted(link));
        }
        if (hasPublicTwin(network.symptom(), holding)) {
            found.fix(
                    "Once attached, the zone hides every public name in %s that it lacks. First add those that %s uses."
                            .formatted(zone.name(), network.id()));
        }
        Cloud.Placement place = network.placement();
        // Two providers may be one account, and then both list the zone.
        name.listings(link)
                .filter(listing -> listing.zones().contains(holding.entry()))
                .map(Listing::provider)
                .max(Comparator.comparing(provider -> provider.equals(place.provider())))
                .ifPresent(provider -> cloud.attach(zone, provider, place).forEach(found::fix));
        network.switches()
                .filter(switches -> !switches.enableDnsSupport() || !switches.enableDnsHostnames())
                .ifPresent(switches -> found.fix(
                        "Switch on both enableDnsSupport and enableDnsHostnames too, or %s will not use the zone."
                                .formatted(network.id())));
    }

    private static boolean hasPublicTwin(Symptom symptom, HostedRecords holding) {
        Name apex = holding.zone().name();
        return symptom.denialSoa().filter(soa -> soa.zone().isWithin(apex)).isPresent()
                || symptom.name().holdings(holding.question().name()).stream()
                        .anyMatch(other ->
                                !other.zone().isPrivate() && other.zone().name().isWithin(apex));
    }
}
