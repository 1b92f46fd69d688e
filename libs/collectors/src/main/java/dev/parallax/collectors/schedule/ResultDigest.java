package dev.parallax.collectors.schedule;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.google.common.net.InetAddresses;
import dev.parallax.core.dns.Alias;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.SpecialAddresses;
import dev.parallax.core.fact.EndpointVisit;
import dev.parallax.core.fact.Observation;
import dev.parallax.core.watch.Target;
import java.time.Duration;
import java.util.List;

/**
 * A result in two numbers, to tell the next one from it.
 *
 * @param shape all whose change could be a fault
 * @param addresses which ones exactly, which is all that rotation changes
 * @param doubtful whether a lookup needed a retry, or took longer than its target allows
 */
record ResultDigest(long shape, long addresses, boolean doubtful) {
    /** The targets are all that share the question at this vantage. */
    static ResultDigest of(Observation seen, List<Target> targets) {
        boolean mayRotate = seen.question().type().isAddress();
        Hasher shape = hasher();
        Hasher addresses = hasher();
        boolean doubtful = false;
        put(shape, seen.askedAs().text());
        for (Observation.Lookup lookup : seen.lookups()) {
            Outcome outcome = lookup.outcome();
            put(shape, outcome.status());
            for (Alias alias : outcome.chain()) {
                put(shape, alias.target().text());
            }
            int scopes = 0;
            for (String value : outcome.values()) {
                if (mayRotate && !SpecialAddresses.isStandIn(value)) {
                    put(addresses, value);
                    scopes |= SpecialAddresses.isPrivate(InetAddresses.forString(value)) ? 1 : 2;
                } else {
                    put(shape, value);
                }
            }
            addresses.putInt(-1);
            shape.putInt(scopes);
            for (Target target : targets) {
                shape.putBoolean(target.expect().accepts(target.type(), outcome));
            }
            doubtful |= raisesDoubt(lookup.retried(), lookup.millis(), targets);
        }
        return new ResultDigest(shape.hash().asLong(), addresses.hash().asLong(), doubtful);
    }

    static ResultDigest of(EndpointVisit visit) {
        return new ResultDigest(hasher().putUnencodedChars(visit.gist()).hash().asLong(), 0, false);
    }

    static boolean raisesDoubt(boolean retried, long millis, List<Target> targets) {
        boolean slow = false;
        for (Target target : targets) {
            Duration limit = target.maxLatency();
            slow |= limit != null && millis > limit.toMillis();
        }
        return retried || slow;
    }

    private static Hasher hasher() {
        return Hashing.farmHashFingerprint64().newHasher();
    }

    private static void put(Hasher hasher, String text) {
        hasher.putInt(text.length()).putUnencodedChars(text);
    }
}
