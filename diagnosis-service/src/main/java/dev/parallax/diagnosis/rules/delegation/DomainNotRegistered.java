package dev.parallax.diagnosis.rules.delegation;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Suffixes;
import dev.parallax.diagnosis.evidence.Authority;
import dev.parallax.diagnosis.evidence.Evidence;
import dev.parallax.diagnosis.evidence.Intent;
import dev.parallax.diagnosis.evidence.Symptom;
import dev.parallax.diagnosis.evidence.ZoneEvidence;
import dev.parallax.diagnosis.rules.Explanation;
import dev.parallax.diagnosis.rules.Grace;
import dev.parallax.diagnosis.rules.Rule;
import dev.parallax.diagnosis.rules.Verdict;
import dev.parallax.diagnosis.text.Commands;
import dev.parallax.diagnosis.text.Words;
import java.util.Optional;

/** The denial comes from the registry: there is no zone to lack the record. */
public final class DomainNotRegistered implements Rule.OfSymptom {
    @Override
    public String meaning() {
        return "The registry denies the domain, and nothing shows it to be suspended.";
    }

    @Override
    public Verdict judge(Symptom symptom) {
        if (!symptom.outcome().status().equals("NXDOMAIN")
                || symptom.privateZone().isPresent()
                || symptom.hasOutdatedChain()) {
            return Verdict.notThis();
        }
        if (symptom.authority().isEmpty()) {
            return Verdict.cannotTell(Evidence.TRACE);
        }
        Authority registry = symptom.authority().get();
        // Under a made-up top-level domain, a name that is expected inside alone was never meant to be registered.
        boolean madeUp = registry.zone().isRoot() && !symptom.name().isExpectedOutside();
        if (!Suffixes.isRegistry(registry.zone())
                || !registry.denies()
                || madeUp
                || symptom.isResolvedPrivatelyInside()) {
            return Verdict.notThis();
        }
        Name domain = Suffixes.registeredDomain(symptom.link());
        Optional<Intent> intent = symptom.name().evidence().zone(domain).flatMap(ZoneEvidence::intent);
        Explanation found = Verdict.found(
                        domain,
                        registry.zone().isRoot()
                                ? "%s cannot be registered: there is no top-level domain %s."
                                        .formatted(domain, domain.lineage().get(0))
                                : "The %s registry does not know %s: it is not registered, has lapsed, or has no name servers."
                                        .formatted(registry.zone(), domain))
                .evidence(registry.describe())
                .evidence(intent.map(known -> known.describe(domain)).stream().toList())
                .fix("Check the spelling. If it is right, register or renew %s, and set its name servers%s."
                        .formatted(
                                domain,
                                intent.map(known -> " to " + Words.all(known.servers()))
                                        .orElse("")));
        if (!symptom.outcome().chain().isEmpty()) {
            found.fix("Or change the CNAME of %s, soon: whoever registers %s gets its traffic."
                    .formatted(symptom.name().name(), domain));
        }
        symptom.name()
                .cloudView()
                .tenure(domain)
                .ifPresent(tenure -> Grace.since(
                        found.evidence(tenure.describe()),
                        symptom.name().evidence(),
                        "The registration",
                        tenure.entry().registeredAt()));
        return found.confirmWith(Commands.of("whois", domain));
    }
}
