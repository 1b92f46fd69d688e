package dev.parallax.engine.evidence.facts;

import dev.parallax.core.dns.Name;
import dev.parallax.core.fact.Delegation;
import dev.parallax.core.fact.Dnssec;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** How long before their end each zone's signer last renewed the signatures on its keys, which no edit renews early. */
final class SignerHabits {
    private final Map<String, Duration> margins = new HashMap<>();

    /** Learns from two looks at a zone, if they show a renewal that came in time. */
    void learn(Delegation before, Delegation after, Instant seenAt) {
        keysExpire(before)
                .filter(old -> old.isAfter(seenAt)
                        && keysExpire(after).filter(old::isBefore).isPresent())
                .ifPresent(old -> margins.put(after.key(), Duration.between(seenAt, old)));
    }

    Optional<Duration> of(Name zone) {
        return Optional.ofNullable(margins.get(Delegation.key(zone)));
    }

    void forget(String key) {
        margins.remove(key);
    }

    private static Optional<Instant> keysExpire(Delegation cut) {
        return Stream.ofNullable(cut.dnssec())
                .flatMap(dnssec -> dnssec.servers().stream())
                .flatMap(server -> server.signatures().stream())
                .filter(signature -> signature.covers().endsWith(" DNSKEY"))
                .map(Dnssec.Signature::expiration)
                .min(Comparator.naturalOrder());
    }
}
