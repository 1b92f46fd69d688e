package dev.parallax.engine.rules.delegation;

import dev.parallax.engine.evidence.cloud.RegistrationStatus;
import dev.parallax.engine.evidence.zone.ZoneEvidence;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Commands;
import java.util.Set;

/** All works today, and will stop unless someone pays. */
public final class DomainExpiring implements Rule.OfZone {
    @Override
    public String meaning() {
        return "The domain's registration ends within " + RegistrationStatus.NOTICE.toDays() + " days.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.REGISTRY, "The registration ends soon");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.WORKING_LOOKUP);
    }

    @Override
    public Verdict judge(ZoneEvidence zone) {
        return RegistrationStatus.of(zone)
                .filter(found -> found.endsSoon() && !DomainSuspended.holds(zone, found))
                .<Verdict>map(found -> Verdict.found(
                                zone.name(),
                                "The registration of %s ends on %s.".formatted(zone.name(), found.expiryDate()))
                        .likelyIf(found.isDisputed())
                        .evidence(found.describe())
                        .evidence(found.doubt().stream().toList())
                        .endangers(zone)
                        .fix(
                                "Renew %s at %s. If it renews automatically, check that the payment method is valid: many registrars renew only on the last day."
                                        .formatted(zone.name(), found.registrar()))
                        .confirmWith(Commands.of("whois", zone.name())))
                .orElse(Verdict.notThis());
    }
}
