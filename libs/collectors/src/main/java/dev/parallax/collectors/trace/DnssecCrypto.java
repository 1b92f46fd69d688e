package dev.parallax.collectors.trace;

import dev.parallax.collectors.wire.RecordValues;
import dev.parallax.collectors.wire.Response;
import dev.parallax.core.dns.Name;
import dev.parallax.core.fact.Dnssec;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.xbill.DNS.DClass;
import org.xbill.DNS.DNSKEYRecord;
import org.xbill.DNS.DNSSEC;
import org.xbill.DNS.DSRecord;
import org.xbill.DNS.RRSIGRecord;
import org.xbill.DNS.RRset;
import org.xbill.DNS.Section;
import org.xbill.DNS.Type;

/** The cryptography of DNSSEC. Whether a signature's period has passed is left to the rules. */
final class DnssecCrypto {
    private static final Set<Integer> DIGESTS = Set.of(DNSSEC.Digest.SHA1, DNSSEC.Digest.SHA256, DNSSEC.Digest.SHA384);
    private static final Set<Integer> ALGORITHMS = Set.of(
            DNSSEC.Algorithm.RSASHA1,
            DNSSEC.Algorithm.RSA_NSEC3_SHA1,
            DNSSEC.Algorithm.RSASHA256,
            DNSSEC.Algorithm.RSASHA512,
            DNSSEC.Algorithm.ECDSAP256SHA256,
            DNSSEC.Algorithm.ECDSAP384SHA384,
            DNSSEC.Algorithm.ED25519,
            DNSSEC.Algorithm.ED448);
    /** A hostile zone can serve many keys and signatures that share one tag (CVE-2023-50387). */
    private static final int MOST_TRIED = 8;

    private DnssecCrypto() {}

    /** The answer's records of one name and type, with their signatures; empty if it has none. */
    static RRset answer(Response response, Name name, int type) {
        return answers(response)
                .filter(set -> set.getType() == type
                        && RecordValues.name(set.getName()).equals(name))
                .findFirst()
                .orElseGet(RRset::new);
    }

    private static Stream<RRset> answers(Response response) {
        return response instanceof Response.Received received
                ? received.message().getSectionRRsets(Section.ANSWER).stream()
                : Stream.empty();
    }

    static <T> List<T> records(RRset set, Class<T> type) {
        return set.rrs(false).stream().filter(type::isInstance).map(type::cast).toList();
    }

    /** Validators treat a zone as unsigned if they can use none of its DS records (RFC 4035, section 5.2). */
    static List<DSRecord> usable(RRset ds) {
        return records(ds, DSRecord.class).stream()
                .filter(record -> DIGESTS.contains(record.getDigestID()) && ALGORITHMS.contains(record.getAlgorithm()))
                .toList();
    }

    /** The signature on a zone's keys by one that a DS record matches. */
    static Optional<RRSIGRecord> anchored(RRset keys, List<DSRecord> ds) {
        return verified(
                keys,
                records(keys, DNSKEYRecord.class).stream()
                        .filter(key -> ds.stream().anyMatch(record -> matches(record, key)))
                        .toList());
    }

    private static boolean matches(DSRecord ds, DNSKEYRecord key) {
        return ds.getFootprint() == key.getFootprint()
                && ds.getAlgorithm() == key.getAlgorithm()
                && Arrays.equals(ds.getDigest(), ds(key, ds.getDigestID()).getDigest());
    }

    static DSRecord ds(DNSKEYRecord key, int digest) {
        return new DSRecord(key.getName(), DClass.IN, 0, digest, key);
    }

    /** Of the signatures on the set that one of the keys made, the one that lasts longest. */
    static Optional<RRSIGRecord> verified(RRset set, List<DNSKEYRecord> keys) {
        return byLifeLeft(set)
                .limit(MOST_TRIED)
                .filter(signature -> keys.stream()
                        .filter(key -> key.getFootprint() == signature.getFootprint())
                        .limit(MOST_TRIED)
                        .anyMatch(key -> verifies(set, signature, key)))
                .findFirst();
    }

    /** One that has begun goes before one that has not, such as a successor published ahead of its time. */
    private static Stream<RRSIGRecord> byLifeLeft(RRset set) {
        Instant now = Instant.now();
        return set.sigs().stream()
                .sorted(Comparator.comparing((RRSIGRecord signature) ->
                                !signature.getTimeSigned().isAfter(now))
                        .thenComparing(RRSIGRecord::getExpire)
                        .reversed());
    }

    private static boolean verifies(RRset set, RRSIGRecord signature, DNSKEYRecord key) {
        try {
            DNSSEC.verify(set, signature, key, signature.getTimeSigned());
            return true;
        } catch (DNSSEC.DNSSECException | RuntimeException e) {
            return false;
        }
    }

    /** The period of the signature on what a reply gives for a name. */
    static Optional<Dnssec.Signature> periodOn(Response response, Name name) {
        return answers(response)
                .filter(set -> RecordValues.name(set.getName()).equals(name))
                .flatMap(set -> byLifeLeft(set).limit(1))
                .findFirst()
                .map(DnssecCrypto::period);
    }

    static Dnssec.Signature period(RRSIGRecord signature) {
        return new Dnssec.Signature(
                RecordValues.name(signature.getName()) + " " + Type.string(signature.getTypeCovered()),
                signature.getTimeSigned(),
                signature.getExpire());
    }
}
