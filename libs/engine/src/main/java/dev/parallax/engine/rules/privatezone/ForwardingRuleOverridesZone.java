package dev.parallax.engine.rules.privatezone;

import dev.parallax.core.fact.Forwarding;
import dev.parallax.core.fact.HostedZone;
import dev.parallax.engine.evidence.PrivateZone;
import dev.parallax.engine.evidence.PrivateZoneBypass;
import dev.parallax.engine.evidence.Symptom;
import dev.parallax.engine.rules.Explanation;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.AwsCommands;
import dev.parallax.engine.text.Commands;
import dev.parallax.engine.text.GcloudCommands;
import dev.parallax.engine.text.Words;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The network's resolver sends the zone's queries to other servers, so that the zone's records are never used. */
public final class ForwardingRuleOverridesZone implements Rule.OfSymptom {
    @Override
    public String meaning() {
        return "The name fails inside, its private zone is attached, and a forwarding rule takes its queries elsewhere.";
    }

    @Override
    public Verdict judge(Symptom symptom) {
        Optional<PrivateZoneBypass> suspected = PrivateZoneBypass.of(symptom);
        if (suspected.isEmpty()) {
            return Verdict.notThis();
        }
        PrivateZoneBypass bypass = suspected.get();
        return bypass.overridingRule()
                .map(rule -> bypass.holding().zone().cloud() == HostedZone.Cloud.ROUTE_53
                        ? resolverRule(bypass, rule)
                        : serverPolicy(bypass, rule))
                .or(() -> bypass.overridingZone().map(zone -> relayZone(bypass, zone)))
                .<Verdict>map(found -> found.fix("If that is where the name belongs, add it there instead.")
                        .confirmWith(Commands.dig(
                                        symptom.resolver(), bypass.holding().question()) + " from "
                                + symptom.vantage().name()))
                .orElseGet(
                        () -> bypass.lacksRules() ? Verdict.cannotTell("list of forwarding rules") : Verdict.notThis());
    }

    private static Explanation resolverRule(PrivateZoneBypass bypass, Forwarding.Rule rule) {
        return found(bypass, "Resolver rule " + rule.id(), rule.targets())
                .evidence(
                        "Resolver rule %s%s is associated with %s, and forwards %s to %s. A rule wins over a private zone of the same or a broader name."
                                .formatted(
                                        rule.id(),
                                        rule.name() == null ? "" : " (" + rule.name() + ")",
                                        bypass.network(),
                                        rule.domain(),
                                        Words.all(rule.targets())))
                .fix("If the private zone should answer, and nothing else on the VPC needs the rule: "
                        + AwsCommands.dropRule(bypass.network(), rule))
                .fix("To keep the rule, add a narrower one of type SYSTEM for %s, and associate it with the VPC."
                        .formatted(bypass.holding().question().name()));
    }

    private static Explanation serverPolicy(PrivateZoneBypass bypass, Forwarding.Rule rule) {
        return found(bypass, "Server policy " + rule.id(), rule.targets())
                .evidence("Outbound server policy %s of %s sends every query to %s, before any private zone is asked."
                        .formatted(rule.id(), bypass.network(), Words.all(rule.targets())))
                .fix("Use forwarding zones for the domains that those servers have, then take them out of the policy: "
                        + GcloudCommands.dropAlternativeServers(rule));
    }

    private static Explanation relayZone(PrivateZoneBypass bypass, HostedZone zone) {
        return found(
                        bypass,
                        "Zone " + zone.id(),
                        Objects.requireNonNull(zone.relay()).targets())
                .evidence(Words.relay(zone))
                .fix("If the private zone should answer, and nothing else needs %s: %s"
                        .formatted(zone.id(), GcloudCommands.detach(zone, bypass.network())));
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
