package dev.parallax.diagnosis.access;

/** What a caller may do. Each level includes those before it. */
enum Level {
    /** Known to the identity provider, and given no role here. */
    NONE,
    READ,
    WRITE;

    boolean includes(Level needed) {
        return compareTo(needed) >= 0;
    }
}
