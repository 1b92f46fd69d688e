package dev.parallax.engine.rules.delegation;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Suffixes;
import dev.parallax.engine.evidence.cloud.CloudView;
import dev.parallax.engine.evidence.name.AuthoritativeStep;
import dev.parallax.engine.evidence.name.Evidence;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.evidence.zone.IntendedServers;
import dev.parallax.engine.evidence.zone.ZoneEvidence;
import dev.parallax.engine.evidence.zone.Zones;
import dev.parallax.engine.rules.Explanation;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.ProvisioningGrace;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Commands;
import dev.parallax.engine.text.Words;
import java.util.Optional;
import java.util.Set;

/** The denial comes from the registry: there is no zone to lack the record. */
public final class DomainNotRegistered implements Rule.OfSymptom {
    @Override
    public String meaning() {
        return "The registry denies the domain, and nothing shows it to be suspended.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.REGISTRY, "It does not know the domain");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.TRACE);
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
        AuthoritativeStep registry = symptom.authority().get();
        // Under a made-up top-level domain, a name that is expected inside alone was never meant to be registered.
        boolean madeUp = registry.zone().isRoot() && !symptom.name().isExpectedOutside();
        if (!Suffixes.isRegistry(registry.zone())
                || !registry.denies()
                || madeUp
                || symptom.isResolvedPrivatelyInside()) {
            return Verdict.notThis();
        }
        Name domain = Suffixes.registeredDomain(symptom.link());
        Optional<IntendedServers> intent =
                Zones.in(symptom.name().evidence()).named(domain).flatMap(ZoneEvidence::intent);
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
        new CloudView(symptom.name())
                .registrationStatus(domain)
                .ifPresent(registrationStatus -> ProvisioningGrace.since(
                        found.evidence(registrationStatus.describe()),
                        symptom.name().evidence(),
                        "The registration",
                        registrationStatus.entry().registeredAt()));
        return found.confirmWith(Commands.of("whois", domain));
    }
}
