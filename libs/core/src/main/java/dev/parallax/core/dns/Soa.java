package dev.parallax.core.dns;

/**
 * A zone's start of authority, which tells zones of one name apart.
 *
 * @param negativeTtl how many more seconds a denial that carries it may be cached (RFC 2308, section 5)
 */
public record Soa(Name zone, Name primary, long serial, long negativeTtl) {}
