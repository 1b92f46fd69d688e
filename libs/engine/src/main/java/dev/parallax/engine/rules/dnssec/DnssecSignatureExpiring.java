package dev.parallax.engine.rules.dnssec;

import dev.parallax.core.dns.Name;
import dev.parallax.core.fact.Dnssec;
import dev.parallax.engine.evidence.zone.ZoneEvidence;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Commands;
import dev.parallax.engine.text.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;

/** Signers renew long before the last tenth of a signature's life, so one that gets there has been forgotten. */
public final class DnssecSignatureExpiring implements Rule.OfZone {
    @Override
    public String meaning() {
        return "Less than a tenth of a signature's lifetime is left.";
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
            return Verdict.notThis();
        }
        Instant now = Signatures.seenAt(zone);
        Map<Dnssec.Signature, Set<Name>> ending = Signatures.matching(
                zone,
                signature -> Duration.between(now, signature.expiration())
                                .multipliedBy(10)
                                .compareTo(Duration.between(signature.inception(), signature.expiration()))
                        < 0);
        if (ending.isEmpty()) {
            return Verdict.notThis();
        }
        return Verdict.found(
                        zone.name(),
                        "DNSSEC signatures of %s expire at %s, and have not been renewed."
                                .formatted(
                                        zone.name(),
                                        Words.time(ending.keySet()
                                                .iterator()
                                                .next()
                                                .expiration())))
                .evidence(Signatures.describe(ending))
                .endangers(zone)
                .fix(
                        "Sign the zone again before then, and check that the signer runs and that every server loads its output.")
                .confirmWith(Commands.of("dig", "+dnssec", zone.name().absolute(), "SOA"));
    }
}
