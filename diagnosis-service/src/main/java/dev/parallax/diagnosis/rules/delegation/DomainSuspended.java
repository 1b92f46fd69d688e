package dev.parallax.diagnosis.rules.delegation;

import dev.parallax.core.fact.Delegation;
import dev.parallax.core.fact.Nameserver;
import dev.parallax.diagnosis.evidence.Intent;
import dev.parallax.diagnosis.evidence.Symptom;
import dev.parallax.diagnosis.evidence.Tenure;
import dev.parallax.diagnosis.evidence.ZoneEvidence;
import dev.parallax.diagnosis.rules.Explanation;
import dev.parallax.diagnosis.rules.Rule;
import dev.parallax.diagnosis.rules.Verdict;
import dev.parallax.diagnosis.text.Commands;
import dev.parallax.diagnosis.text.Words;
import java.time.Duration;
import java.util.List;

/** The registrar or the registry has taken the domain away, which no change to a zone can mend. */
public final class DomainSuspended implements Rule.OfZone {
    @Override
    public String meaning() {
        return "The domain's registration is on hold, has expired, or is being deleted.";
    }

    @Override
    public Verdict judge(ZoneEvidence zone) {
        return Tenure.of(zone)
                .filter(tenure -> holds(zone, tenure))
                .map(tenure -> explain(zone, tenure))
                .orElse(Verdict.notThis());
    }

    static boolean holds(ZoneEvidence zone, Tenure tenure) {
        return !tenure.stoppages().isEmpty() || tenure.hasEnded() || (tenure.isAutoRenewing() && isParked(zone));
    }

    /** Other servers than the intended ones, which make a difference: a listed zone may also just be unused. */
    private static boolean isParked(ZoneEvidence zone) {
        return !zone.isDelegated()
                || (zone.isDelegatedElsewhere()
                        && (!symptoms(zone).isEmpty()
                                || !new Holdings(zone, zone.intent().orElseThrow())
                                        .diverging()
                                        .isEmpty()));
    }

    private static List<Symptom> symptoms(ZoneEvidence zone) {
        return zone.isDown()
                ? zone.outage()
                : zone.symptoms((member, symptom) ->
                        !symptom.isBreakdown() || member.step().verdicts().isEmpty());
    }

    private static Verdict explain(ZoneEvidence zone, Tenure tenure) {
        boolean gone = !zone.isDelegated() || zone.isDown() || isParked(zone);
        // A parking zone lists its own servers, so without a provider or `zones` it looks like the real one.
        boolean mayBeParked = !gone
                && zone.intent()
                        .filter(intent -> intent.source() != Intent.Source.OWN_RECORDS)
                        .isEmpty()
                && !symptoms(zone).isEmpty();
        boolean inferred = tenure.stoppages().isEmpty() && !tenure.hasEnded();
        Explanation found = Verdict.found(zone.name(), summary(tenure, gone || mayBeParked))
                .likelyIf(inferred || mayBeParked)
                .evidence(tenure.describe())
                .evidence(zone.delegation()
                        .map(cut -> Words.sentence(ServerLines.parent(cut) + " lists "
                                + Words.all(cut.servers().stream()
                                        .map(Nameserver::name)
                                        .toList())))
                        .orElse("The registry does not delegate " + zone.name() + "."))
                .evidence(zone
                        .intent()
                        .filter(intent -> intent.source() != Intent.Source.OWN_RECORDS)
                        .map(intent -> intent.describe(zone.name()))
                        .stream()
                        .toList())
                .endangersAllOf(zone)
                .harmlessIf(!gone && !zone.isOwn())
                .fix(remedy(tenure));
        if (gone || mayBeParked) {
            found.explains(symptoms(zone))
                    .voidsZonesWithin(zone.name())
                    .lingersFor(Duration.ofSeconds(
                            zone.delegation().map(Delegation::ttl).orElse(0L)));
            zone.intent()
                    .filter(intent -> intent.source() != Intent.Source.OWN_RECORDS)
                    .ifPresent(intent -> found.fix(
                            "Then check that its name servers are %s.".formatted(Words.all(intent.servers()))));
        }
        return found.confirmWith(Commands.of("whois", zone.name()));
    }

    private static String summary(Tenure tenure, boolean inEffect) {
        if (!tenure.stoppages().isEmpty()) {
            return "The registration of %s is suspended (%s)%s."
                    .formatted(
                            tenure.domain(),
                            Words.all(tenure.stoppages()),
                            inEffect
                                    ? ", so its own name servers are not asked"
                                    : ", so it can leave the DNS at any moment");
        }
        return tenure.hasEnded()
                ? "The registration of %s expired on %s%s."
                        .formatted(
                                tenure.domain(),
                                tenure.expiryDate(),
                                inEffect ? "" : ", so it can leave the DNS at any moment")
                : "%s is in its auto renew period and no longer on its own name servers: it seems to have lapsed and been parked."
                        .formatted(tenure.domain());
    }

    private static String remedy(Tenure tenure) {
        List<String> statuses = tenure.stoppages();
        if (statuses.contains("redemption period") || statuses.contains("pending restore")) {
            return "Have %s restore %s now. After the redemption period it is deleted, and anyone can register it."
                    .formatted(tenure.registrar(), tenure.domain());
        } else if (statuses.contains("pending delete")) {
            return "Ask %s whether %s can still be restored. If not, register it again the moment that it is released."
                    .formatted(tenure.registrar(), tenure.domain());
        } else if (statuses.isEmpty() || tenure.hasEnded()) {
            return "Renew %s at %s, and check the payment method for automatic renewal."
                    .formatted(tenure.domain(), tenure.registrar());
        }
        return statuses.contains("server hold")
                ? "Ask %s why the registry holds %s: that is usually an abuse report, a dispute or missing documents."
                        .formatted(tenure.registrar(), tenure.domain())
                : "Ask %s to lift the hold on %s: it is usually for an unpaid bill or an unverified contact address."
                        .formatted(tenure.registrar(), tenure.domain());
    }
}
