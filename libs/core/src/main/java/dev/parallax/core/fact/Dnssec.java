package dev.parallax.core.fact;

import dev.parallax.core.dns.Name;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a zone is signed, for a zone whose parent has a DS record for it.
 *
 * @param ds the parent's DS records in zone-file form, verified from the trust anchor down
 * @param obstacle why they could not be verified; nothing else is known then
 */
public record Dnssec(
        List<String> ds, List<Signer> servers, @Nullable String obstacle) {
    /**
     * One server that serves the zone.
     *
     * @param keys a DS record for each key-signing key that it serves
     * @param trusted whether a key that the parent's DS matches signs its keys, and one of those its SOA
     * @param signatures the longest-lived valid one on its keys, and on its SOA
     */
    public record Signer(Name name, List<String> keys, boolean trusted, List<Signature> signatures) {}

    /**
     * The period of one signature.
     *
     * @param covers a name and a type
     */
    public record Signature(String covers, Instant inception, Instant expiration) {}
}
