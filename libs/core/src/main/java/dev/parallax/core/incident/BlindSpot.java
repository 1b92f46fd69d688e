package dev.parallax.core.incident;

/** Something that could not be seen, and so proves nothing. */
public record BlindSpot(String source, String reason) {}
