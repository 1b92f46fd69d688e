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
import java.util.Map;
import java.util.Set;

/** The keys are right, and the signatures' time is over, or has not come. */
public final class DnssecSignatureExpired implements Rule.OfZone {
    /** Online signers may date a signature from this very second, and no two clocks agree. */
    private static final Duration CLOCK_SKEW = Duration.ofMinutes(5);

    @Override
    public String meaning() {
        return "Some server's signatures are outside their validity.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.NAME_SERVERS, "Its signatures are not valid now");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.TRACE, Prerequisite.SIGNATURES);
    }

    @Override
    public Verdict judge(ZoneEvidence zone) {
        Map<Dnssec.Signature, Set<Name>> invalid = invalid(zone);
        if (invalid.isEmpty()) {
            return Signatures.nothingFound(zone);
        }
        Dnssec.Signature first = invalid.keySet().iterator().next();
        boolean early = first.inception().isAfter(Signatures.seenAt(zone));
        String when = early
                ? "are not valid before " + Words.time(first.inception())
                : "expired at " + Words.time(first.expiration());
        return Verdict.found(
                        zone.name(),
                        "DNSSEC signatures of %s %s, so validating resolvers reject its answers."
                                .formatted(zone.name(), when))
                .evidence(Signatures.describe(invalid))
                .explains(Signatures.failures(zone))
                .endangers(zone)
                .fix(
                        early
                                ? "Set the signer's clock right, and sign the zone again."
                                : "Sign the zone again, check that every server loads the result, and find out why the signer stopped.")
                .confirmWith(Signatures.show(invalid));
    }

    static Map<Dnssec.Signature, Set<Name>> invalid(ZoneEvidence zone) {
        if (Signatures.of(zone).isEmpty()) {
            return Map.of();
        }
        Instant now = Signatures.seenAt(zone);
        Instant latestStart = Signatures.failures(zone).isEmpty() ? now.plus(CLOCK_SKEW) : now;
        return Signatures.matching(
                zone,
                signature -> signature.expiration().isBefore(now)
                        || signature.inception().isAfter(latestStart));
    }
}
