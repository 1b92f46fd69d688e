package dev.parallax.engine.rules.privatezone;

import dev.parallax.core.dns.Name;
import dev.parallax.core.fact.Forwarding;
import dev.parallax.core.fact.HostedZone;
import dev.parallax.engine.clouds.Cloud;
import dev.parallax.engine.clouds.Clouds;
import dev.parallax.engine.evidence.cloud.PrivateZoneBypass;
import dev.parallax.engine.evidence.name.PrivateZone;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.rules.Explanation;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Commands;
import dev.parallax.engine.text.Words;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The network's resolver sends the zone's queries to other servers, so that the zone's records are never used. */
public final class ForwardingRuleOverridesZone implements Rule.OfSymptom {
    @Override
    public String meaning() {
        return "The name fails inside, its private zone is attached, and a forwarding rule takes its queries elsewhere.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.ATTACHMENT, "A forwarding rule sends the queries elsewhere");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.NETWORK_SETTINGS);
    }

    @Override
    public Verdict judge(Symptom symptom) {
        Optional<PrivateZoneBypass> suspected = PrivateZoneBypass.of(symptom);
        if (suspected.isEmpty()) {
            return UnseenZones.verdict(symptom);
        }
        PrivateZoneBypass bypass = suspected.get();
        return bypass.overridingRule()
                .map(rule -> rule.delegates() ? delegatingRule(bypass, rule) : forwardingRule(bypass, rule))
                .or(() -> bypass.overridingZone().map(zone -> relayZone(bypass, zone)))
                .<Verdict>map(found -> found.fix("If the name belongs on those servers, add it there.")
                        .confirmWith(Commands.dig(
                                        symptom.resolver(), bypass.holding().question()) + " from "
                                + symptom.vantage().name()))
                .orElseGet(
                        () -> bypass.lacksRules() ? Verdict.cannotTell("list of forwarding rules") : Verdict.notThis());
    }

    private static Explanation forwardingRule(PrivateZoneBypass bypass, Forwarding.Rule rule) {
        Cloud.Forwarder forwarder = bypass.cloud()
                .describe(rule, bypass.network(), bypass.holding().question().name());
        Explanation found = found(bypass, forwarder.title(), rule.targets()).evidence(forwarder.evidence());
        String targets = Words.all(rule.targets());
        if (bypass.symptom().isBreakdown()) {
            found.fix(
                    "If the forwarding is intended, check that %s answer, and that routes and firewalls let the network reach them."
                            .formatted(targets));
        }
        if (!bypass.holding().holds()) {
            return found.likelyIf(true)
                    .fix("The private zone lacks the name too, so ending the forwarding would not mend it.");
        }
        if (bypass.isZoneHeard()) {
            return found.likelyIf(true)
                    .fix(
                            "The reply has the SOA of a private zone of this name. If %s lead back to this zone, the rule is sound, and a cached reply will expire. If they lead to a twin, that one needs the record."
                                    .formatted(targets));
        }
        forwarder.fix().forEach(found::fix);
        return found;
    }

    private static Explanation delegatingRule(PrivateZoneBypass bypass, Forwarding.Rule rule) {
        Name cut = Objects.requireNonNull(bypass.holding().entry().delegatedAt());
        return found(bypass, "Resolver rule " + rule.id(), List.of("the name servers of " + cut))
                .evidence(
                        "The zone has NS records at %s, and Resolver rule %s, of type DELEGATE, lets %s follow them. The zone's own records from there down are never served."
                                .formatted(cut, rule.id(), bypass.network()))
                .fix("If the private zone should answer for all of %s, delete its NS records there.".formatted(cut));
    }

    private static Explanation relayZone(PrivateZoneBypass bypass, HostedZone zone) {
        return found(
                        bypass,
                        "Zone " + zone.id(),
                        Objects.requireNonNull(zone.relay()).targets())
                .evidence(Words.relay(zone))
                .fix("If the private zone should answer, and nothing else needs %s: %s"
                        .formatted(zone.id(), Clouds.of(zone).detach(zone, bypass.network())));
    }

    private static Explanation found(PrivateZoneBypass bypass, String who, List<String> targets) {
        PrivateZone zone = new PrivateZone.Listed(bypass.holding());
        return Verdict.found(
                        zone.name(),
                        "%s sends queries for %s to %s instead."
                                .formatted(who, zone.title(), targets.isEmpty() ? "nowhere" : Words.all(targets)))
                .in(zone.scope())
                .evidence(zone.proof())
                .evidence(bypass.holding().describe());
    }
}
