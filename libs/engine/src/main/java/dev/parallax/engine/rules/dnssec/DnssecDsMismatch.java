package dev.parallax.engine.rules.dnssec;

import static java.util.stream.Collectors.groupingBy;

import dev.parallax.core.fact.Delegation;
import dev.parallax.core.fact.Dnssec;
import dev.parallax.engine.evidence.zone.ZoneEvidence;
import dev.parallax.engine.rules.Explanation;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Commands;
import dev.parallax.engine.text.Words;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The parent vouches for a key that the zone does not sign with. */
public final class DnssecDsMismatch implements Rule.OfZone {
    @Override
    public String meaning() {
        return "A server of the zone signs with no key that the parent's DS record matches, or not at all.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.DELEGATION, "The DS record does not match the zone's key");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.TRACE, Prerequisite.SIGNATURES);
    }

    @Override
    public Verdict judge(ZoneEvidence zone) {
        Optional<Dnssec> dnssec = Signatures.of(zone);
        List<Dnssec.Signer> untrusted = dnssec.stream()
                .flatMap(found -> found.servers().stream())
                .filter(server -> !server.trusted())
                .toList();
        if (untrusted.isEmpty()) {
            return Signatures.nothingFound(zone);
        }
        Delegation delegation = zone.delegation().orElseThrow();
        String where = zone.isRegistered() ? "At the registrar" : "In zone " + delegation.parent();
        List<String> keys = untrusted.stream()
                .flatMap(server -> server.keys().stream())
                .distinct()
                .toList();
        boolean some = untrusted.size() < dnssec.orElseThrow().servers().size();
        Explanation found = Verdict.found(
                        zone.name(),
                        "%s is not signed with the key that its DS record names%s, so validating resolvers reject its answers."
                                .formatted(zone.name(), some ? " on every server" : ""))
                .evidence("The DS record in %s is %s."
                        .formatted(
                                delegation.parent(),
                                Words.all(dnssec.orElseThrow().ds())))
                .explains(Signatures.failures(zone))
                .endangers(zone)
                .lingersFor(Duration.ofSeconds(delegation.ttl()));
        untrusted.stream()
                .collect(groupingBy(
                        Dnssec.Signer::keys,
                        LinkedHashMap::new,
                        Collectors.mapping(Dnssec.Signer::name, Collectors.toList())))
                .forEach((served, servers) -> found.evidence("On %s, the zone %s."
                        .formatted(
                                Words.all(servers),
                                served.isEmpty()
                                        ? "is not signed"
                                        : "has no valid signature by that key; its own key's DS would be "
                                                + Words.all(served))));
        if (zone.isDelegatedElsewhere()) {
            found.fix(
                    "These are not the zone's intended servers, so mend the delegation first. Change the DS record only if they are meant to serve it: that makes resolvers trust whoever runs them.");
        } else if (some) {
            found.fix("Give %s the signed zone that the other servers have, or stop delegating to it."
                    .formatted(Words.all(
                            untrusted.stream().map(Dnssec.Signer::name).toList())));
        } else if (keys.isEmpty() || dnssec.orElseThrow().ds().containsAll(keys)) {
            found.fix("Sign the zone again with that key. Or, to do without DNSSEC: %s, remove the DS record of %s."
                    .formatted(where.toLowerCase(Locale.ROOT), zone.name()));
        } else {
            found.fix("%s, replace the DS record of %s with %s. Or sign with the old key again."
                    .formatted(where, zone.name(), Words.all(keys)));
        }
        return found.confirmWith(
                some
                        ? Commands.of(
                                "dig",
                                "@" + untrusted.get(0).name(),
                                "+norecurse",
                                "+dnssec",
                                "-q",
                                zone.name(),
                                "-t",
                                "DNSKEY")
                        : Commands.of("delv", zone.name().absolute(), "SOA"));
    }
}
