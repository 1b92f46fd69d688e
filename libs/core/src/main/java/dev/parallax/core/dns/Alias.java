package dev.parallax.core.dns;

/** One CNAME of a chain. */
public record Alias(Name name, Name target, long ttl) {}
