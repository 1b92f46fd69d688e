package dev.parallax.engine.rules.dnssec;

import dev.parallax.core.dns.Name;
import dev.parallax.core.fact.Dnssec;
import dev.parallax.engine.evidence.zone.ZoneEvidence;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Most signers renew long before the last tenth of a signature's life. One that was seen to renew later is held to that. */
public final class DnssecSignatureExpiring implements Rule.OfZone {
    /** That of Knot DNS, of which some releases renew only hours before the end. */
    private static final long LATE_SIGNERS_DAYS = 14;

    @Override
    public String meaning() {
        return "Less than a tenth of a signature's lifetime is left, and its signer is not known to renew later.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.NAME_SERVERS, "Its signatures expire soon");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.WORKING_LOOKUP);
    }

    @Override
    public Verdict judge(ZoneEvidence zone) {
        if (Signatures.of(zone).isEmpty()
                || !DnssecSignatureExpired.invalid(zone).isEmpty()) {
            return Signatures.nothingFound(zone);
        }
        Instant now = Signatures.seenAt(zone);
        Map<Dnssec.Signature, Set<Name>> ending = Signatures.matching(
                zone,
                signature -> Duration.between(now, signature.expiration())
                                .multipliedBy(10)
                                .compareTo(Duration.between(signature.inception(), signature.expiration()))
                        < 0);
        Optional<Duration> habit = zone.evidence().facts().renewalMargin(zone.name());
        // Half of its margin is left to the signer's own jitter, and to zone transfers.
        habit.ifPresent(margin ->
                ending.keySet().removeIf(signature -> signature.expiration().isAfter(now.plus(margin.dividedBy(2)))));
        if (ending.isEmpty()) {
            return Signatures.nothingFound(zone);
        }
        Dnssec.Signature first = ending.keySet().iterator().next();
        boolean mayBeHabit = habit.isEmpty()
                && Duration.between(first.inception(), first.expiration()).toDays() == LATE_SIGNERS_DAYS;
        return Verdict.found(
                        zone.name(),
                        "DNSSEC signatures of %s expire at %s, and have not been renewed."
                                .formatted(zone.name(), Words.time(first.expiration())))
                .likelyIf(mayBeHabit)
                .evidence(Signatures.describe(ending))
                .evidence(habit
                        .map(margin -> "Last time, the signer renewed them %s before their end."
                                .formatted(Words.duration(margin)))
                        .stream()
                        .toList())
                .evidence(
                        mayBeHabit
                                ? List.of(
                                        "Knot DNS 3.2.0 to 3.3.2 renews signatures of this length only hours before they end. If that is the signer, its log shows the next signing, and rrsig-refresh makes it earlier.")
                                : List.of())
                .endangers(zone)
                .fix(
                        "Sign the zone again before then, and check that the signer runs and that every server loads its output.")
                .confirmWith(Signatures.show(ending));
    }
}
