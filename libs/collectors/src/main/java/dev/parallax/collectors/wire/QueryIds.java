package dev.parallax.collectors.wire;

import java.nio.ByteBuffer;
import java.security.SecureRandom;

/** Ids that cannot be guessed (RFC 5452), drawn many at a time because each draw is dear. For one thread. */
final class QueryIds {
    private final SecureRandom random = new SecureRandom();
    private final ByteBuffer drawn = ByteBuffer.allocate(1024).limit(0);

    int next() {
        if (!drawn.hasRemaining()) {
            random.nextBytes(drawn.clear().array());
        }
        return Short.toUnsignedInt(drawn.getShort());
    }
}
