package dev.parallax.simulator.dns;

import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.spec.ECGenParameterSpec;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.xbill.DNS.DClass;
import org.xbill.DNS.DNSKEYRecord;
import org.xbill.DNS.DNSSEC;
import org.xbill.DNS.DSRecord;
import org.xbill.DNS.Name;
import org.xbill.DNS.RRset;
import org.xbill.DNS.Record;

/** One key of a zone, and the time for which its signatures hold. Only compact denials carry an NSEC. */
final class Signing {
    private static final long TTL = 3600;

    private final KeyPair pair;
    private final DNSKEYRecord key;
    private final Instant from;
    private final Instant until;
    private final Map<List<Record>, Record> signatures = new ConcurrentHashMap<>();

    Signing(Name zone, KeyPair pair, Instant from, Instant until) {
        this.pair = pair;
        this.from = from;
        this.until = until;
        try {
            this.key = new DNSKEYRecord(
                    zone,
                    DClass.IN,
                    TTL,
                    DNSKEYRecord.Flags.ZONE_KEY | DNSKEYRecord.Flags.SEP_KEY,
                    DNSKEYRecord.Protocol.DNSSEC,
                    DNSSEC.Algorithm.ECDSAP256SHA256,
                    pair.getPublic());
        } catch (DNSSEC.DNSSECException e) {
            throw new IllegalStateException("cannot make a key for " + zone, e);
        }
    }

    static KeyPair newKey() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(new ECGenParameterSpec("secp256r1"));
            return generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this JVM cannot make P-256 keys", e);
        }
    }

    KeyPair pair() {
        return pair;
    }

    DNSKEYRecord key() {
        return key;
    }

    DSRecord ds() {
        return new DSRecord(key.getName(), DClass.IN, TTL, DNSSEC.Digest.SHA256, key);
    }

    boolean holdsAt(Instant time) {
        return !time.isBefore(from) && !time.isAfter(until);
    }

    Record signatureOf(List<Record> set) {
        return signatures.computeIfAbsent(set, unused -> {
            RRset records = new RRset();
            set.forEach(records::addRR);
            try {
                return DNSSEC.sign(records, key, pair.getPrivate(), from, until);
            } catch (DNSSEC.DNSSECException e) {
                throw new IllegalStateException("cannot sign " + set, e);
            }
        });
    }
}
