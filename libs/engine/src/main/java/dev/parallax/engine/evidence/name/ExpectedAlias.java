package dev.parallax.engine.evidence.name;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.dns.SpecialAddresses;
import dev.parallax.core.fact.Listing;
import dev.parallax.core.watch.Target;
import dev.parallax.engine.evidence.facts.HostedRecords;
import java.util.List;
import java.util.stream.Stream;

/** An {@code expect} may name an alias's target, as it may a CNAME's. Only the provider's listing shows that link. */
final class ExpectedAlias {
    private ExpectedAlias() {}

    /** It runs while symptoms are being found, so it cannot use the views that rest on them. */
    static boolean isBehind(Outcome answer, Target target, NameEvidence name, VantageEvidence vantage) {
        Name link = answer.lastName(name.name());
        List<HostedRecords> zones = name.privateView()
                .attached(vantage, link)
                .map(List::of)
                .orElseGet(() -> name.holdings(link).stream()
                        .filter(holding -> !holding.zone().isPrivate() && holding.holds())
                        .toList());
        List<Listing.RecordSet> sets = zones.stream()
                .flatMap(holding -> holding.sets().stream().filter(set -> !holding.isDrained(set)))
                .toList();
        return !sets.isEmpty()
                && answer.values().stream().noneMatch(SpecialAddresses::isStandIn)
                && sets.stream().allMatch(set -> set.aliasTarget() != null && isNamed(set.aliasTarget(), target));
    }

    private static boolean isNamed(Name aliasTarget, Target target) {
        return Stream.of(aliasTarget.text(), "dualstack." + aliasTarget)
                .anyMatch(form -> target.expect().acceptsValue(RecordType.CNAME, form));
    }
}
