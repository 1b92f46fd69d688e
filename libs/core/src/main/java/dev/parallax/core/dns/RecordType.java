package dev.parallax.core.dns;

/** The types that can be watched. */
public enum RecordType {
    A,
    AAAA,
    CNAME,
    MX,
    NS,
    SOA,
    SRV,
    TXT,
    PTR,
    CAA;

    public boolean isAddress() {
        return this == A || this == AAAA;
    }
}
