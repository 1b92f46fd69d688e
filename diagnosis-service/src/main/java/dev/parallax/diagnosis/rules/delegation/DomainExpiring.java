package dev.parallax.diagnosis.rules.delegation;

import dev.parallax.diagnosis.evidence.Tenure;
import dev.parallax.diagnosis.evidence.ZoneEvidence;
import dev.parallax.diagnosis.rules.Rule;
import dev.parallax.diagnosis.rules.Verdict;
import dev.parallax.diagnosis.text.Commands;

/** All works today, and will stop unless someone pays. */
public final class DomainExpiring implements Rule.OfZone {
    @Override
    public String meaning() {
        return "The domain's registration ends within " + Tenure.NOTICE.toDays() + " days.";
    }

    @Override
    public Verdict judge(ZoneEvidence zone) {
        return Tenure.of(zone)
                .filter(tenure -> tenure.endsSoon() && !DomainSuspended.holds(zone, tenure))
                .<Verdict>map(tenure -> Verdict.found(
                                zone.name(),
                                "The registration of %s ends on %s.".formatted(zone.name(), tenure.expiryDate()))
                        .evidence(tenure.describe())
                        .endangers(zone)
                        .fix(
                                "Renew %s at %s. If it renews automatically, check that the payment method is valid: many registrars renew only on the last day."
                                        .formatted(zone.name(), tenure.registrar()))
                        .confirmWith(Commands.of("whois", zone.name())))
                .orElse(Verdict.notThis());
    }
}
