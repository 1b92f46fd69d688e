package dev.parallax.engine.rules.delegation;

import dev.parallax.core.fact.Delegation;
import dev.parallax.core.fact.Nameserver;
import dev.parallax.engine.evidence.cloud.RegistrationStatus;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.evidence.zone.IntendedServers;
import dev.parallax.engine.evidence.zone.ZoneEvidence;
import dev.parallax.engine.rules.Explanation;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Commands;
import dev.parallax.engine.text.Words;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The registrar or the registry has taken the domain away, which no change to a zone can mend. */
public final class DomainSuspended implements Rule.OfZone {
    @Override
    public String meaning() {
        return "The domain's registration is on hold, has expired, or is being deleted.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.REGISTRY, "The registration is not in force");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.REGISTRATION);
    }

    @Override
    public Verdict judge(ZoneEvidence zone) {
        return RegistrationStatus.of(zone)
                .filter(registrationStatus -> holds(zone, registrationStatus))
                .map(registrationStatus -> explain(zone, registrationStatus))
                .orElse(Verdict.notThis());
    }

    static boolean holds(ZoneEvidence zone, RegistrationStatus registrationStatus) {
        return !registrationStatus.stoppages().isEmpty()
                || registrationStatus.hasEnded()
                || (registrationStatus.isAutoRenewing() && isParked(zone));
    }

    /** Other servers than the intended ones, which make a difference: a listed zone may also just be unused. */
    private static boolean isParked(ZoneEvidence zone) {
        return !zone.isDelegated()
                || (zone.isDelegatedElsewhere()
                        && (!symptoms(zone).isEmpty()
                                || !new IntendedZoneComparison(
                                                zone, zone.intent().orElseThrow())
                                        .diverging()
                                        .isEmpty()));
    }

    private static List<Symptom> symptoms(ZoneEvidence zone) {
        return zone.isDown()
                ? zone.outage()
                : zone.symptoms((member, symptom) ->
                        !symptom.isBreakdown() || member.step().verdicts().isEmpty());
    }

    private static Verdict explain(ZoneEvidence zone, RegistrationStatus registrationStatus) {
        boolean gone = !zone.isDelegated() || zone.isDown() || isParked(zone);
        // A parking zone lists its own servers, so without a provider or `zones` it looks like the real one.
        boolean mayBeParked = !gone
                && zone.intent()
                        .filter(intent -> intent.source() != IntendedServers.Source.OWN_RECORDS)
                        .isEmpty()
                && !symptoms(zone).isEmpty();
        boolean inferred = registrationStatus.stoppages().isEmpty() && !registrationStatus.hasEnded();
        Optional<String> doubt = registrationStatus
                .doubt()
                .filter(unused ->
                        !gone && !inferred && registrationStatus.stoppages().isEmpty());
        Explanation found = Verdict.found(zone.name(), summary(registrationStatus, gone || mayBeParked))
                .likelyIf(inferred || mayBeParked || doubt.isPresent())
                .evidence(registrationStatus.describe())
                .evidence(doubt.stream().toList())
                .evidence(zone.delegation()
                        .map(cut -> Words.sentence(ServerLines.parent(cut) + " lists "
                                + Words.all(cut.servers().stream()
                                        .map(Nameserver::name)
                                        .toList())))
                        .orElse("The registry does not delegate " + zone.name() + "."))
                .evidence(zone
                        .intent()
                        .filter(intent -> intent.source() != IntendedServers.Source.OWN_RECORDS)
                        .map(intent -> intent.describe(zone.name()))
                        .stream()
                        .toList())
                .endangersAllOf(zone)
                .harmlessIf(!gone && !zone.isOwn())
                .fix(remedy(registrationStatus));
        if (gone || mayBeParked) {
            found.explains(symptoms(zone))
                    .voidsZonesWithin(zone.name())
                    .lingersFor(Duration.ofSeconds(
                            zone.delegation().map(Delegation::ttl).orElse(0L)));
            zone.intent()
                    .filter(intent -> intent.source() != IntendedServers.Source.OWN_RECORDS)
                    .ifPresent(intent -> found.fix(
                            "Then check that its name servers are %s.".formatted(Words.all(intent.servers()))));
        }
        return found.confirmWith(Commands.of("whois", zone.name()));
    }

    private static String summary(RegistrationStatus registrationStatus, boolean inEffect) {
        if (!registrationStatus.stoppages().isEmpty()) {
            return "The registration of %s is suspended (%s)%s."
                    .formatted(
                            registrationStatus.domain(),
                            Words.all(registrationStatus.stoppages()),
                            inEffect
                                    ? ", so its own name servers are not asked"
                                    : ", so it can leave the DNS at any moment");
        }
        return registrationStatus.hasEnded()
                ? "The registration of %s expired on %s%s."
                        .formatted(
                                registrationStatus.domain(),
                                registrationStatus.expiryDate(),
                                inEffect ? "" : ", so it can leave the DNS at any moment")
                : "%s is in its auto renew period and no longer on its own name servers: it seems to have lapsed and been parked."
                        .formatted(registrationStatus.domain());
    }

    private static String remedy(RegistrationStatus registrationStatus) {
        List<String> statuses = registrationStatus.stoppages();
        if (statuses.contains("redemption period") || statuses.contains("pending restore")) {
            return "Have %s restore %s now. After the redemption period it is deleted, and anyone can register it."
                    .formatted(registrationStatus.registrar(), registrationStatus.domain());
        } else if (statuses.contains("pending delete")) {
            return "Ask %s whether %s can still be restored. If not, register it again the moment that it is released."
                    .formatted(registrationStatus.registrar(), registrationStatus.domain());
        } else if (statuses.isEmpty() || registrationStatus.hasEnded()) {
            return "Renew %s at %s, and check the payment method for automatic renewal."
                    .formatted(registrationStatus.domain(), registrationStatus.registrar());
        }
        return statuses.contains("server hold")
                ? "Ask %s why the registry holds %s: that is usually an abuse report, a dispute or missing documents."
                        .formatted(registrationStatus.registrar(), registrationStatus.domain())
                : "Ask %s to lift the hold on %s: it is usually for an unpaid bill or an unverified contact address."
                        .formatted(registrationStatus.registrar(), registrationStatus.domain());
    }
}
