package dev.parallax.diagnosis.access;

import org.jspecify.annotations.Nullable;

/** Who makes a request. */
record Caller(@Nullable String name, AccessLevel level, Caller.Proof proof) {
    static final Caller LOCAL = new Caller(null, AccessLevel.WRITE, Proof.LOOPBACK);

    /** Its place among a request's attributes. */
    static final String KEY = Caller.class.getName();

    enum Proof {
        LOOPBACK,
        BEARER,
        /** A browser adds it by itself, whichever site the request comes from. */
        COOKIE
    }
}
