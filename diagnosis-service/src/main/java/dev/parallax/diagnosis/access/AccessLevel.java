package dev.parallax.diagnosis.access;

/** What a caller may do. Each level includes those before it. */
enum AccessLevel {
    /** Known to the identity provider, and given no role here. */
    NONE,
    READ,
    WRITE;

    boolean includes(AccessLevel needed) {
        return compareTo(needed) >= 0;
    }
}
