package dev.parallax.collectors.wire;

import java.security.SecureRandom;
import org.xbill.DNS.Header;
import org.xbill.DNS.Type;

/**
 * A reply's bytes as one number, without what differs between replies that say the same: the id, the TTLs and the order
 * of addresses. It lets a round know an unchanged reply without parsing it.
 */
public final class ReplyFingerprint {
    /** Of no reply, or of one that must be read each time. */
    public static final long NONE = 0;

    /** Secret, so that a zone's owner cannot make two replies that match. */
    private static final long SEED = new SecureRandom().nextLong();

    private static final int TYPE_AND_CLASS = 4;
    private static final int TTL = 4;
    private static final int SECTIONS = 3;

    private ReplyFingerprint() {}

    /** Covers the flags and the question, so a match with an accepted reply also shows that this one is acceptable. */
    static long of(byte[] reply) {
        if (reply.length < Header.LENGTH || shortAt(reply, 4) != 1) {
            return NONE;
        }
        int at = afterName(reply, Header.LENGTH) + TYPE_AND_CLASS;
        if (at > reply.length) {
            return NONE;
        }
        long whole = mix(SEED, reply, Short.BYTES, at);
        for (int section = 0; section < SECTIONS; section++) {
            long addresses = 0;
            for (int left = shortAt(reply, 6 + 2 * section); left > 0; left--) {
                int ttlAt = afterName(reply, at) + TYPE_AND_CLASS;
                int lengthAt = ttlAt + TTL;
                if (lengthAt + Short.BYTES > reply.length) {
                    return NONE;
                }
                int end = lengthAt + Short.BYTES + shortAt(reply, lengthAt);
                if (end > reply.length) {
                    return NONE;
                }
                int type = shortAt(reply, ttlAt - TYPE_AND_CLASS);
                // In place of a TTL, an OPT record has the upper bits of the response code.
                long record = mix(mix(SEED, reply, at, ttlAt), reply, type == Type.OPT ? ttlAt : lengthAt, end);
                if (type == Type.A || type == Type.AAAA) {
                    addresses += record;
                } else {
                    whole = mix(whole, record);
                }
                at = end;
            }
            whole = mix(whole, addresses);
        }
        return whole;
    }

    /** Past the reply's end if the name is cut short. */
    private static int afterName(byte[] reply, int start) {
        int at = start;
        while (at < reply.length && reply[at] > 0) {
            at += reply[at] + 1;
        }
        boolean pointer = at < reply.length && reply[at] < 0;
        return at + (pointer ? 2 : 1);
    }

    private static int shortAt(byte[] bytes, int at) {
        return (bytes[at] & 0xff) << 8 | (bytes[at + 1] & 0xff);
    }

    private static long mix(long start, byte[] bytes, int from, int to) {
        long hash = start;
        for (int at = from; at < to; at++) {
            hash = mix(hash, bytes[at]);
        }
        return hash;
    }

    private static long mix(long hash, long value) {
        long spread = (hash ^ value) * 0x9e3779b97f4a7c15L;
        return spread ^ (spread >>> 29);
    }
}
